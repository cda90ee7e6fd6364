import { LANES } from "@/common/lanes";
import type { Receipt } from "@/common/run-api";
import { StatusDot } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { LANE_LOOK } from "@/components/ui/lane";
import { None } from "@/components/ui/text";

export function RunStatus({ ending, exitCode }: Receipt) {
  if (ending === null)
    return (
      <StatusDot tone="accent" pulse>
        Running
      </StatusDot>
    );
  if (ending === "revoked") return <StatusDot tone="warn">Revoked</StatusDot>;
  if (ending === "expired") return <StatusDot tone="warn">Expired</StatusDot>;
  return <StatusDot tone={exitCode ? "warn" : "ok"}>{exitCode ? `Exit ${exitCode}` : "Finished"}</StatusDot>;
}

/** Answered calls, lane by lane. */
export function RunCalls({ calls }: Receipt) {
  const used = LANES.filter((lane) => calls[lane] > 0);
  if (used.length === 0) return <None />;
  return (
    <span className="inline-flex flex-wrap gap-x-3">
      {used.map((lane) => {
        const { icon: Icon, text } = LANE_LOOK[lane];
        return (
          <span key={lane} className={cn("inline-flex items-center gap-1 tabular-nums", text)}>
            <Icon className="size-3.5" />
            {formatCount(calls[lane])} {lane}
          </span>
        );
      })}
    </span>
  );
}

export function describeCrossings({ crossed, blocked }: Receipt): string {
  const counts = [crossed && `${formatCount(crossed)} crossed`, blocked && `${formatCount(blocked)} blocked`];
  return counts.filter(Boolean).join(", ");
}
