"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { formatCount, plural } from "@/components/ui/format";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import type { HoldTarget } from "./target-fields";

/** Counts what a hold would stop. */
export function HoldImpact({ target, verb }: { target: HoldTarget; verb: string }) {
  const covered = useQuery(useTRPC().holds.covered.queryOptions(target, { refetchInterval: 5000 }));
  return (
    <QueryState query={covered} skeleton={<Skeleton className="h-15.5" />}>
      {({ projects, agents, activeAgents }) => (
        <Callout
          tone={activeAgents > 0 ? "warn" : "neutral"}
          title={`This ${verb} ${plural(agents, "agent")}${target.scope === "fleet" ? ` in ${plural(projects, "project")}` : ""}.`}
        >
          {formatCount(activeAgents)} active in the last minute.
          {target.scope !== "agent" && " Unnamed callers and new agents are held too."}
        </Callout>
      )}
    </QueryState>
  );
}
