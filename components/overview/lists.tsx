"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { AGENT_COLUMNS } from "@/components/agents/agent-columns";
import { AGES } from "@/components/agents/list-filters";
import { CrossingTable } from "@/components/crossings/crossing-table";
import { HoldTable } from "@/components/holds/hold-table";
import { useTRPC } from "@/components/shell/trpc";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { RANGE_WORDS, usePeriod } from "@/components/ui/range";

const ROWS = 5;

export function SeeAll({ href, children }: { href: string; children: string }) {
  return (
    <ButtonLink variant="ghost" size="sm" href={href} className="-mr-2.5">
      {children}
    </ButtonLink>
  );
}

export function RecentCrossings() {
  const period = usePeriod();
  const query = useQuery(
    useTRPC().crossings.list.queryOptions({ ...period, limit: ROWS }, { placeholderData: keepPreviousData }),
  );
  return (
    <Section
      title="Recent crossings"
      actions={<SeeAll href={`/crossings?view=history&range=${period.range}`}>All crossings</SeeAll>}
    >
      <QueryState query={query}>
        {({ items }) => (
          <CrossingTable
            rows={items}
            liveKey={query.isPlaceholderData ? undefined : period.range}
            empty={
              <EmptyState
                title={`No call moved to a dearer lane ${RANGE_WORDS[period.range]}`}
                className="py-6"
              />
            }
          />
        )}
      </QueryState>
    </Section>
  );
}

export function SomeAgents() {
  const router = useRouter();
  const query = useQuery(useTRPC().agents.list.queryOptions({ limit: ROWS }, AGES));
  return (
    <Section title="Agents" actions={<SeeAll href="/agents">All agents</SeeAll>}>
      <QueryState query={query}>
        {({ items }) => (
          <DataTable
            label="Agents"
            rows={items}
            columns={AGENT_COLUMNS}
            rowId={({ project, name }) => `${project}\n${name}`}
            onOpen={({ project, name }) =>
              router.push(`/agents?${new URLSearchParams({ of: project, agent: name })}`)
            }
            liveKey="agents"
            empty={<EmptyState title="No agent has named itself yet" className="py-6" />}
          />
        )}
      </QueryState>
    </Section>
  );
}

/** Shown only while there is one: the banner above already reports the widest. */
export function StandingHolds() {
  const { data } = useQuery(useTRPC().holds.active.queryOptions());
  if (!data?.length) return null;
  return (
    <Section title="Standing holds" actions={<SeeAll href="/holds">All holds</SeeAll>}>
      <HoldTable kind="standing" rows={data.slice(0, ROWS)} liveKey="holds" />
    </Section>
  );
}
