"use client";

import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

export type SegmentedProps<Value extends string> = {
  value: Value | null | undefined;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode; disabled?: boolean }[];
  /** Needed outside a `Field`. */
  "aria-label"?: string;
  disabled?: boolean;
  className?: string;
};

/** One choice out of a few, all in view. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>) {
  const { value, onChange, options, className, ...rest } = props;
  return (
    <RadioGroup.Root
      {...useFieldControl()}
      {...rest}
      value={value ?? ""}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("relative flex w-fit max-w-full overflow-x-auto rounded-md bg-fg/6 p-0.5", className)}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          disabled={option.disabled}
          className="flex h-7 flex-1 items-center justify-center gap-1.5 whitespace-nowrap rounded-[5px] border border-transparent px-2.5 font-medium text-muted -outline-offset-1 enabled:hover:text-fg disabled:opacity-60 aria-checked:border-line-strong aria-checked:bg-surface aria-checked:text-fg aria-checked:shadow-card"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
