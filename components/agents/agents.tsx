"use client";

import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { AGENT_STATES } from "@/common/tasks";
import { ConnectLink } from "@/components/connect/connect-link";
import { useTRPC } from "@/components/shell/trpc";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { AGENT_COLUMNS } from "./agent-columns";
import { AGENT_LOOKS } from "./agent-look";
import { AgentPanel } from "./agent-panel";
import { AGES, ListFilters, useListFilters } from "./list-filters";

const rowId = ({ project, name }: { project: string; name: string }) => `${project}\n${name}`;

export function Agents() {
  const trpc = useTRPC();
  const { input, isFiltered } = useListFilters(AGENT_STATES);
  const [opened, setOpened] = useQueryStates({ of: parseAsString, agent: parseAsString });
  const open = opened.of && opened.agent ? { project: opened.of, name: opened.agent } : undefined;
  const live = { ...AGES, placeholderData: keepPreviousData };
  const counts = useQuery(
    trpc.agents.counts.queryOptions({ project: input.project, search: input.search }, live),
  );
  const agents = useInfiniteQuery(
    trpc.agents.list.infiniteQueryOptions(input, { ...live, getNextPageParam: (page) => page.nextCursor }),
  );
  const empty = isFiltered ? (
    <EmptyState icon={Bot} title="No agent matches these filters" />
  ) : (
    <EmptyState
      icon={Bot}
      title="No agents yet"
      action={<ConnectLink />}
      command="lanekeeper key create --project my-project --agent my-agent"
    >
      An agent appears when it gets a key of its own, or with its first heartbeat or named call.
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title="Agents"
        description="Who is working, who is stuck, and what each has spent."
        actions={<ConnectLink variant="secondary" />}
      />
      <ListFilters placeholder="Search agents" looks={AGENT_LOOKS} counts={counts.data} />
      <QueryState query={agents}>
        {({ pages }) => (
          <DataTable
            label="Agents"
            rows={pages.flatMap((page) => page.items)}
            columns={AGENT_COLUMNS}
            rowId={rowId}
            onOpen={({ project, name }) => setOpened({ of: project, agent: name })}
            openId={open && rowId(open)}
            liveKey={agents.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={agents}
            empty={empty}
          />
        )}
      </QueryState>
      {open && <AgentPanel {...open} onClose={() => setOpened(null)} />}
    </>
  );
}
