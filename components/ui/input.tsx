"use client";

import { ChevronsUpDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

export const CONTROL_CLASS =
  "h-8 w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-fg shadow-card -outline-offset-1 placeholder:text-muted disabled:opacity-60 aria-invalid:border-danger";

/** A native input. */
export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input {...useFieldControl()} {...props} className={cn(CONTROL_CLASS, className)} />;
}

/** A native text area. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      rows={3}
      {...useFieldControl()}
      {...props}
      className={cn(CONTROL_CLASS, "h-auto py-1.5", className)}
    />
  );
}

/** A native select around `<option>`s; for long lists use `Combobox`. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <span className={cn("relative block min-w-0", className)}>
      <select
        {...useFieldControl()}
        {...props}
        className={cn(
          CONTROL_CLASS,
          "appearance-none truncate pr-8 *:text-fg",
          props.value === "" && "text-muted",
        )}
      />
      <ChevronsUpDown className="pointer-events-none absolute top-2.25 right-2.25 size-3.5 text-muted" />
    </span>
  );
}

type CheckboxProps = ComponentProps<"input"> & { label?: ReactNode; hint?: ReactNode };

/** A native checkbox with its own label; without `label`, give it an `aria-label`. */
export function Checkbox({ label, hint, className, ...props }: CheckboxProps) {
  return (
    <label className={cn("flex cursor-pointer items-start gap-2", className)}>
      <input type="checkbox" {...props} className="my-0.5 size-4 shrink-0 cursor-pointer accent-accent" />
      {label && (
        <span className="min-w-0">
          {label}
          {hint && <span className="block text-muted text-xs">{hint}</span>}
        </span>
      )}
    </label>
  );
}
