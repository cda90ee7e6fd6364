"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { formatCount, plural } from "@/components/ui/format";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import type { HoldTarget } from "./target-fields";

/** Counts what a hold would stop. */
export function HoldImpact({ target, mode }: { target: HoldTarget; mode: "stop" | "drain" }) {
  const covered = useQuery(useTRPC().holds.covered.queryOptions(target, { refetchInterval: 5000 }));
  return (
    <QueryState query={covered} skeleton={<Skeleton className="h-15.5" />}>
      {({ projects, agents, activeAgents, runningTasks, runningCalls, mayBeMoreCalls }) => (
        <Callout
          tone={activeAgents + runningCalls > 0 ? "warn" : "neutral"}
          title={`This ${mode}s ${plural(agents, "agent")}${target.scope === "fleet" ? ` in ${plural(projects, "project")}` : ""}.`}
        >
          {formatCount(activeAgents)} active in the last minute.
          {mode === "stop" &&
            runningCalls > 0 &&
            ` It cuts ${mayBeMoreCalls ? "at least " : ""}${plural(runningCalls, "running call")}.`}
          {runningTasks > 0 &&
            ` ${plural(runningTasks, "running task")} will ${mode === "stop" ? "go back to the queue" : "finish"}.`}
          {target.scope === "task" && " No agent can claim the task."}
          {(target.scope === "fleet" || target.scope === "project") &&
            " Unnamed callers and new agents are held too."}
        </Callout>
      )}
    </QueryState>
  );
}
