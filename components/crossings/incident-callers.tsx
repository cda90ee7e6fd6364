import { useState } from "react";
import { groupBy } from "@/common/group-by";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { plural } from "@/components/ui/format";
import { Truncate } from "@/components/ui/text";
import type { Crossing } from "./crossing-parts";

const MAX_SHOWN = 5;

/** The agents behind an incident's latest crossings, the busiest first. */
export function IncidentCallers({ project, latest }: { project: string; latest: Crossing[] }) {
  const [holding, setHolding] = useState<string>();
  const callers = [...groupBy(latest, ({ agent }) => agent ?? "")]
    .filter(([agent]) => agent)
    .sort(([a, as], [b, bs]) => bs.length - as.length || a.localeCompare(b));
  if (callers.length === 0) return null;
  const unnamed = latest.filter(({ agent }) => !agent).length;
  return (
    <Section title="Agents" description={`In its latest ${plural(latest.length, "crossing")}`}>
      <Card className="divide-y">
        {callers.slice(0, MAX_SHOWN).map(([agent, crossings]) => (
          <div key={agent} className="flex items-center gap-3 py-1.5 pr-1.5 pl-3">
            <Truncate className="flex-1">{agent}</Truncate>
            <span className="text-muted tabular-nums">{crossings.length}×</span>
            <Button
              size="sm"
              needs="holds:manage"
              aria-label={`Hold ${agent}`}
              onClick={() => setHolding(agent)}
            >
              Hold
            </Button>
          </div>
        ))}
        {callers.length > MAX_SHOWN && (
          <p className="px-3 py-2 text-muted">And {plural(callers.length - MAX_SHOWN, "more agent")}</p>
        )}
        {unnamed > 0 && (
          <p className="px-3 py-2 text-muted">And {plural(unnamed, "crossing")} with no agent named</p>
        )}
      </Card>
      {holding && (
        <PlaceHoldDialog
          target={{ scope: "agent", project, agent: holding }}
          onClose={() => setHolding(undefined)}
        />
      )}
    </Section>
  );
}
