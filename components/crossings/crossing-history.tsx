"use client";

import { keepPreviousData, useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import { SearchX, ShieldCheck } from "lucide-react";
import { useTRPC } from "@/components/shell/trpc";
import { EmptyState } from "@/components/ui/empty-state";
import { GoLive, SearchFurther, STILL_WHEN_PAGED } from "@/components/ui/history";
import { QueryState } from "@/components/ui/query-state";
import { rangeWords } from "@/components/ui/range";
import type { CrossingFilter } from "./crossing-filters";
import { CrossingTable } from "./crossing-table";

export function CrossingHistory({ filter }: { filter: CrossingFilter }) {
  const [trpc, client] = [useTRPC(), useQueryClient()];
  const list = useInfiniteQuery(
    trpc.crossings.list.infiniteQueryOptions(filter, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
      ...STILL_WHEN_PAGED,
    }),
  );
  const { range, utcOffsetH, ...columns } = filter;
  const searchedBackTo = list.data?.pages.at(-1)?.searchedBackTo;
  const when = searchedBackTo ? "so far" : rangeWords(range);

  const empty =
    Object.keys(columns).length > 0 ? (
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
      <GoLive
        what="crossings"
        list={list}
        onClick={() => client.resetQueries(trpc.crossings.list.pathFilter())}
      />
      <QueryState query={list}>
        {({ pages }) => (
          <CrossingTable
            rows={pages.flatMap((page) => page.items)}
            liveKey={list.isPlaceholderData ? undefined : JSON.stringify(filter)}
            more={searchedBackTo ? undefined : list}
            empty={empty}
          />
        )}
      </QueryState>
      {searchedBackTo && <SearchFurther what="crossings" searchedBackTo={searchedBackTo} list={list} />}
    </>
  );
}
