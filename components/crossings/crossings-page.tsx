"use client";

import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { SearchX, ShieldCheck } from "lucide-react";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatUsd } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RANGE_WORDS, RangePicker, usePeriod } from "@/components/ui/range";
import { TimeChart } from "@/components/ui/time-chart";
import { CrossingFilters, useCrossingFilter } from "./crossing-filters";
import { OUTCOME_LOOK } from "./crossing-parts";
import { CrossingTable } from "./crossing-table";

const SERIES = Object.entries(OUTCOME_LOOK).map(([key, look]) => ({ key, ...look }));

export function CrossingsPage() {
  const trpc = useTRPC();
  const filter = useCrossingFilter();
  const input = { ...filter, ...usePeriod() };
  const chart = useQuery(
    trpc.crossings.chart.queryOptions(input, { ...AGES, placeholderData: keepPreviousData }),
  );
  const list = useInfiniteQuery(
    trpc.crossings.list.infiniteQueryOptions(input, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
    }),
  );
  const when = RANGE_WORDS[input.range];

  const empty =
    Object.keys(filter).length > 0 ? (
      <EmptyState icon={SearchX} title={`No crossing ${when} matches these filters`} />
    ) : (
      <EmptyState
        icon={ShieldCheck}
        title={`No crossings ${when}`}
        command="lanekeeper explain CHAIN --project PROJECT"
      >
        When a model fails and the next in its chain is dearer, the move appears here, whether it was made or
        blocked. To see where a chain could lead:
      </EmptyState>
    );

  return (
    <>
      <PageHeader
        title="Crossings"
        description="Every move to a dearer lane, and every one that a ceiling or a budget blocked."
        actions={<RangePicker />}
      />
      <CrossingFilters />
      <QueryState query={chart} skeleton={<Skeleton className="h-58.5" />}>
        {({ points, crossed, blocked, costUsd, partial }) => (
          <Card>
            <TimeChart
              label="Crossings over time"
              series={SERIES}
              points={points}
              emptyText={`None ${when}`}
              note={`${formatUsd(costUsd)} in known cost${partial ? ` · this agent's latest ${formatCount(crossed + blocked)} only` : ""}`}
            />
          </Card>
        )}
      </QueryState>
      <QueryState query={list}>
        {({ pages }) => (
          <CrossingTable
            rows={pages.flatMap((page) => page.items)}
            liveKey={list.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={list}
            empty={empty}
          />
        )}
      </QueryState>
    </>
  );
}
