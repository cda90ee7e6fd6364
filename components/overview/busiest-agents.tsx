"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { agentHref, pageHref } from "@/common/links";
import { AGENT_STATES } from "@/common/tasks";
import { AGENT_COLUMNS, type Agent } from "@/components/agents/agent-columns";
import { AGENT_LOOKS, AgentStatus } from "@/components/agents/agent-look";
import { HoldButton } from "@/components/agents/hold-controls";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { StatusDot } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { SeeAll } from "@/components/ui/see-all";
import type { Outputs } from "@/server/api/trpc/router";

const ROWS = 6;

const COLUMNS: Column<Agent>[] = [
  ...AGENT_COLUMNS.filter(({ id }) => id !== "progress").map((column) =>
    column.id === "state" ? { ...column, hideBelow: "sm" as const } : column,
  ),
  {
    id: "actions",
    width: "w-24",
    align: "right",
    cell: ({ project, name, state }) =>
      state === "held" ? (
        // A phone has no column for the state.
        <span className="inline-flex sm:hidden">
          <AgentStatus state={state} />
        </span>
      ) : (
        <HoldButton size="sm" aria-label={`Hold ${name}`} target={{ scope: "agent", project, agent: name }} />
      ),
  },
];

export function useBusiestAgents() {
  return useQuery(useTRPC().agents.busiest.queryOptions({ limit: ROWS }, AGES));
}

type BusiestProps = {
  query: ReturnType<typeof useBusiestAgents>;
  counts: Outputs["agents"]["counts"] | undefined;
};

/** The fleet by state, over the agents that are spending and calling most right now. */
export function BusiestAgents({ query, counts }: BusiestProps) {
  const router = useRouter();
  const states = AGENT_STATES.filter((state) => counts?.[state]).map((state) => (
    <Link
      key={state}
      href={pageHref("/agents", { state })}
      className="px-1.5 py-1 text-muted text-xs hover:text-fg"
    >
      <StatusDot tone={AGENT_LOOKS[state].tone}>
        {formatCount(counts?.[state] ?? 0)} {state}
      </StatusDot>
    </Link>
  ));
  return (
    <Section
      title="Busiest agents"
      actions={
        <>
          {states}
          <SeeAll href="/agents">All agents</SeeAll>
        </>
      }
    >
      <QueryState query={query}>
        {(rows) => (
          <DataTable
            label="Busiest agents"
            rows={rows}
            columns={COLUMNS}
            rowId={agentHref}
            onOpen={(agent) => router.push(agentHref(agent))}
            liveKey="agents"
            empty={<EmptyState title="No agent has been seen in the last 24 hours" className="py-6" />}
          />
        )}
      </QueryState>
    </Section>
  );
}
