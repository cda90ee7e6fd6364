import { formatCount, formatSum, plural } from "@/components/ui/format";
import { Stat, StatRow } from "@/components/ui/stat";
import { None } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import type { Report } from "./spend-view";

type Crossings = Outputs["spend"]["crossings"];
type SpendFiguresProps = { total: Report["total"]; crossings: Crossings | undefined };

function basisOf({ blockedByCeilings, estimatedPreventedUsd }: Crossings): string {
  if (blockedByCeilings === 0) return "No call was blocked";
  const calls = plural(blockedByCeilings, "blocked call");
  return estimatedPreventedUsd ? `Estimated from ${calls}` : `${calls}, with nothing to estimate from`;
}

export function SpendFigures({ total, crossings }: SpendFiguresProps) {
  const prevented = crossings?.estimatedPreventedUsd;
  return (
    <StatRow>
      <Stat label="Spent" value={formatSum(total.costUsd)} hint={`On ${plural(total.attempts, "attempt")}`} />
      <Stat
        label="Unpriced attempts"
        value={formatCount(total.unpriced)}
        tone={total.unpriced > 0 ? "warn" : undefined}
        hint={total.unpriced > 0 ? "Cost unknown, so not in these sums" : "Every cost is known"}
      />
      <Stat
        label="Cost of crossings"
        value={crossings ? formatSum(crossings.costUsd) : <None />}
        hint={crossings && `${plural(crossings.crossed, "move")} to a dearer lane`}
      />
      <Stat
        label="Prevented by ceilings"
        value={prevented ? `${Number(prevented) >= 0.01 ? "≈ " : ""}${formatSum(prevented)}` : <None />}
        hint={crossings && basisOf(crossings)}
      />
    </StatRow>
  );
}
