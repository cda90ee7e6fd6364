"use client";

import { Search, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { Input } from "./input";

/** The width of a picker in a `FilterBar`. */
export const HALF_ON_PHONE = "w-[calc(50%-0.25rem)] sm:w-36";

/** A wrapping row of filters. Pass `onClear` only while one is set. */
export function FilterBar({
  onClear,
  children,
}: {
  onClear?: (() => void) | undefined;
  children: ReactNode;
}) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {children}
      {onClear && (
        <Button variant="ghost" icon={X} onClick={onClear}>
          Clear filters
        </Button>
      )}
    </div>
  );
}

type SearchInputProps = {
  value: string;
  onChange: (text: string) => void;
  placeholder: string;
  className?: string;
};

/** A search box, named by its placeholder. */
export function SearchInput({ value, onChange, placeholder, className }: SearchInputProps) {
  return (
    <div className={cn("relative w-full sm:w-64", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input
        type="search"
        aria-label={placeholder}
        placeholder={placeholder}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="pl-8"
      />
    </div>
  );
}
