import type { ReactNode } from "react";
import { cn } from "./cn";

type TextProps = { children: ReactNode; mono?: boolean; className?: string };

/** Text that a user wrote, inside a sentence: it wraps anywhere and cannot reorder its neighbours. */
export function UserText({ children, mono, className }: TextProps) {
  return <bdi className={cn("wrap-anywhere", mono && "font-mono text-xs", className)}>{children}</bdi>;
}

/** Text that a user wrote, on one line, whole on hover. `mono` suits ids. */
export function Truncate({ children, mono, className }: TextProps) {
  return (
    <bdi
      title={typeof children === "string" ? children : undefined}
      className={cn("block min-w-0 truncate text-left", mono && "font-mono text-xs/5", className)}
    >
      {children}
    </bdi>
  );
}

/** Stands where there is no value. */
export function None() {
  return <span className="text-muted">—</span>;
}
