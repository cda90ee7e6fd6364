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

export function TaskRuns({ project, runs }: Pick<Outputs["tasks"]["get"], "project" | "runs">) {
  return (
    <Card>
      <ol className="divide-y">
        {runs.map((run) => {
          const { label, ...look } = run.ending
            ? ENDING_LOOKS[run.ending]
            : ({ label: "Running", tone: "accent" } as const);
          const facts = [
            run.endedAt && formatDuration(Math.max(0, Date.parse(run.endedAt) - Date.parse(run.claimedAt))),
            run.calls > 0 ? plural(run.calls, "call") : "no gateway call",
            run.nudges > 0 && plural(run.nudges, "nudge"),
          ];
          return (
            <li key={run.id} className="flex flex-col gap-1.5 px-3 py-2.5">
              <div className="flex items-center gap-2">
                <Badge {...look}>{label}</Badge>
                <span className="min-w-0 flex-1">
                  <AgentLink project={project} name={run.agent} />
                </span>
                <Spend {...run} />
              </div>
              <p className="text-muted text-xs">
                Claimed <RelativeTime at={run.claimedAt} /> · {facts.filter(Boolean).join(" · ")}
              </p>
              {run.result != null && <Payload value={run.result} />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
