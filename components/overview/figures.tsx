import { formatCount, formatSum, plural } from "@/components/ui/format";
import { Stat, StatRow } from "@/components/ui/stat";
import type { Outputs } from "@/server/api/trpc/router";

type FiguresProps = {
  traffic: Outputs["overview"]["traffic"];
  crossings: Outputs["crossings"]["chart"] | undefined;
  agents: Outputs["agents"]["counts"] | undefined;
};

export function Figures({
  traffic: { spentUsd, unpriced, answered, attempts },
  crossings,
  agents,
}: FiguresProps) {
  const known = Object.values(agents ?? {}).reduce((sum, count) => sum + count, 0);
  return (
    <StatRow>
      <Stat
        label="Spend"
        value={formatSum(spentUsd)}
        hint={
          unpriced > 0 ? (
            <span className="text-warn">plus {plural(unpriced, "unpriced attempt")}</span>
          ) : (
            "No unpriced attempts"
          )
        }
      />
      <Stat
        label="Crossings made"
        value={crossings ? formatCount(crossings.crossed) : "—"}
        tone={crossings?.crossed ? "warn" : undefined}
        hint={crossings && `${formatCount(crossings.blocked)} blocked by a ceiling or budget`}
      />
      <Stat
        label="Calls answered"
        value={formatCount(answered)}
        hint={`from ${plural(attempts, "attempt")}`}
      />
      <Stat
        label="Agents online"
        value={agents ? formatCount(known - (agents.offline ?? 0) - (agents.held ?? 0)) : "—"}
        hint={agents && `${formatCount(agents.held ?? 0)} held, ${formatCount(agents.offline ?? 0)} offline`}
      />
    </StatRow>
  );
}
