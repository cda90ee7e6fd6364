import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { TONE_TEXT, TONE_WASH, type Tone } from "./tone";

type BadgeProps = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

/** A word or two of state. */
export function Badge({ tone = "neutral", icon: Icon, className, children, ...props }: BadgeProps) {
  return (
    <span
      {...props}
      className={cn(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded-[5px] border px-1.5 align-middle font-medium font-sans text-xs",
        TONE_TEXT[tone],
        TONE_WASH[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3" strokeWidth={2} />}
      <bdi className="truncate">{children}</bdi>
    </span>
  );
}

type StatusDotProps = { tone?: Tone; pulse?: boolean; children: ReactNode };

/** A coloured dot, always with its word. */
export function StatusDot({ tone = "neutral", pulse, children }: StatusDotProps) {
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap">
      <span
        className={cn(
          "size-1.5 shrink-0 rounded-full bg-current ring-3 ring-current/15",
          TONE_TEXT[tone],
          pulse && "motion-safe:animate-pulse",
        )}
      />
      {children}
    </span>
  );
}
