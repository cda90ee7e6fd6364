import type { Receipt } from "@/common/run-api";
import { Spend } from "@/components/agents/agent-look";
import { Card } from "@/components/ui/card";
import { formatCount, plural } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { Truncate } from "@/components/ui/text";

export function RunModels({ models }: Receipt) {
  return (
    <Card>
      <ul className="divide-y">
        {models.map((use) => {
          const facts = [
            plural(use.calls, "call"),
            use.attempts > use.calls && plural(use.attempts - use.calls, "failed attempt"),
            use.inputTokens + use.outputTokens > 0 &&
              `${formatCount(use.inputTokens)} tokens in, ${formatCount(use.outputTokens)} out`,
          ];
          return (
            <li key={`${use.model} ${use.lane}`} className="flex flex-col gap-1.5 px-3 py-2.5">
              <div className="flex items-center gap-2">
                <LaneBadge lane={use.lane} />
                <Truncate className="min-w-0 flex-1 font-mono text-xs">{use.model}</Truncate>
                <Spend {...use} ownLogin={false} />
              </div>
              <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
