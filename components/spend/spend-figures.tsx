import { formatCount, formatUsd, plural } from "@/components/ui/format";
import { Stat, StatRow } from "@/components/ui/stat";
import { None } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import type { Report } from "./spend-view";

type SpendFiguresProps = { total: Report["total"]; crossings: Outputs["spend"]["crossings"] | undefined };

export function SpendFigures({ total, crossings }: SpendFiguresProps) {
  const prevented = crossings?.estimatedPreventedUsd;
  return (
    <StatRow>
      <Stat label="Spent" value={formatUsd(total.costUsd)} hint={`On ${plural(total.attempts, "attempt")}`} />
      <Stat
        label="Unpriced attempts"
        value={formatCount(total.unpriced)}
        tone={total.unpriced > 0 ? "warn" : undefined}
        hint={total.unpriced > 0 ? "Their cost is unknown, and not in these sums" : "Every cost is known"}
      />
      <Stat
        label="Cost of crossings"
        value={crossings ? formatUsd(crossings.costUsd) : <None />}
        hint={crossings && `${plural(crossings.crossed, "move")} to a dearer lane`}
      />
      <Stat
        label="Prevented by ceilings"
        value={prevented ? `${Number(prevented) > 0 ? "≈ " : ""}${formatUsd(prevented)}` : <None />}
        hint={
          crossings &&
          (prevented
            ? `An estimate: ${plural(crossings.blockedByCeilings, "blocked call")} of typical size`
            : `${plural(crossings.blockedByCeilings, "blocked call")}, with nothing to estimate from`)
        }
      />
    </StatRow>
  );
}
