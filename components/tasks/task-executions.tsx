import { AgentLink, Spend } from "@/components/agents/agent-look";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatDuration, plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Outputs } from "@/server/api/trpc/router";
import { ENDING_LOOKS } from "./task-look";

/** A task's input or result: text as it is, other JSON indented. */
export function Payload({ value }: { value: unknown }) {
  return (
    <pre className="wrap-anywhere max-h-64 overflow-y-auto whitespace-pre-wrap rounded-md border bg-canvas px-3 py-2 font-mono text-xs/5">
      {typeof value === "string" ? value : JSON.stringify(value, null, 2)}
    </pre>
  );
}

export function TaskExecutions({
  project,
  executions,
}: Pick<Outputs["tasks"]["get"], "project" | "executions">) {
  return (
    <Card>
      <ol className="divide-y">
        {executions.map((execution) => {
          const { label, ...look } = execution.ending
            ? ENDING_LOOKS[execution.ending]
            : ({ label: "Running", tone: "accent" } as const);
          const facts = [
            execution.endedAt &&
              formatDuration(Math.max(0, Date.parse(execution.endedAt) - Date.parse(execution.claimedAt))),
            execution.calls > 0 ? plural(execution.calls, "call") : "no gateway call",
            execution.nudges > 0 && plural(execution.nudges, "nudge"),
          ];
          return (
            <li key={execution.id} className="flex flex-col gap-1.5 px-3 py-2.5">
              <div className="flex items-center gap-2">
                <Badge {...look}>{label}</Badge>
                <span className="min-w-0 flex-1">
                  <AgentLink project={project} name={execution.agent} />
                </span>
                <Spend {...execution} />
              </div>
              <p className="text-muted text-xs">
                Claimed <RelativeTime at={execution.claimedAt} /> · {facts.filter(Boolean).join(" · ")}
              </p>
              {execution.result != null && <Payload value={execution.result} />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
