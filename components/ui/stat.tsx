import type { ReactNode } from "react";
import { Card } from "./card";
import { cn } from "./cn";
import { TONE_TEXT, type Tone } from "./tone";

type StatProps = { label: ReactNode; value: ReactNode; hint?: ReactNode; tone?: Tone };

/** One figure with its label; goes in a `StatRow`. */
export function Stat({ label, value, hint, tone }: StatProps) {
  return (
    <div className="min-w-0 flex-1 basis-1/2 px-4 py-3.5 shadow-[1px_0_var(--color-line),0_1px_var(--color-line)] lg:basis-0">
      <dt className="text-muted">{label}</dt>
      <dd
        className={cn(
          "mt-1 truncate font-semibold text-xl tabular-nums tracking-tight",
          tone && TONE_TEXT[tone],
        )}
      >
        {value}
      </dd>
      {hint && <dd className="mt-1 text-muted text-xs">{hint}</dd>}
    </div>
  );
}

/** `Stat`s side by side, two to a row on a phone. */
export function StatRow({ children }: { children: ReactNode }) {
  return (
    <Card>
      <dl className="flex flex-wrap">{children}</dl>
    </Card>
  );
}
