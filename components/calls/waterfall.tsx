import { cn } from "@/components/ui/cn";
import { LANE_LOOK } from "@/components/ui/lane";
import type { Attempt, Call } from "./call-parts";

const STRIPES = "repeating-linear-gradient(120deg, currentColor 0 2px, transparent 2px 4px)";

/** An attempt under way has no end yet, so it gets at least the last third of the track. */
function spanMsOf({ durationMs, attempts }: Call): number {
  const ends = attempts.map(({ offsetMs, durationMs }) =>
    durationMs === null ? offsetMs * 1.5 : offsetMs + durationMs,
  );
  return Math.max(1, durationMs ?? 0, ...ends);
}

function Bar({ attempt, spanMs }: { attempt: Attempt; spanMs: number }) {
  const { offsetMs, durationMs, firstContentMs, cause, lane } = attempt;
  const percent = (ms: number) => `${(100 * ms) / spanMs}%`;
  const silentPercent = durationMs === null ? 100 : (100 * (firstContentMs ?? 0)) / (durationMs || 1);
  const solid = `linear-gradient(90deg, color-mix(in srgb, currentColor 40%, transparent) ${silentPercent}%, currentColor 0)`;
  return (
    <span
      className={cn(
        "absolute inset-y-0 min-w-1 rounded-xs",
        durationMs === null && "motion-safe:animate-pulse",
      )}
      style={{
        left: `min(${percent(offsetMs)}, 100% - 0.25rem)`,
        width: percent(durationMs ?? spanMs - offsetMs),
        color: LANE_LOOK[lane].fill,
        backgroundImage: cause ? STRIPES : solid,
      }}
    />
  );
}

/** Attempts along their call's time: pale until the first content, striped if they failed. A gap is a wait. */
export function Waterfall({ call, only }: { call: Call; only?: Attempt }) {
  const spanMs = spanMsOf(call);
  return (
    <div aria-hidden className="relative my-1.5 h-2 rounded-xs bg-fg/5">
      {(only ? [only] : call.attempts).map((attempt) => (
        <Bar key={attempt.number} attempt={attempt} spanMs={spanMs} />
      ))}
    </div>
  );
}
