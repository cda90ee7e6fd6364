"use client";

import { keepPreviousData, useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowLeftRight, SearchX } from "lucide-react";
import { useQueryState } from "nuqs";
import { ConnectLink } from "@/components/connect/connect-link";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatTime } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { RANGE_WORDS, RangePicker, usePeriod } from "@/components/ui/range";
import { CALL_COLUMNS } from "./call-columns";
import { CallFilters, useCallFilter } from "./call-filters";
import { CallPanel } from "./call-panel";

export function CallsPage() {
  const trpc = useTRPC();
  const client = useQueryClient();
  const filter = useCallFilter();
  const input = { ...filter, ...usePeriod() };
  const [openId, setOpenId] = useQueryState("call");
  const list = useInfiniteQuery(
    trpc.calls.list.infiniteQueryOptions(input, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
      // A refresh reads every loaded page again, so a list that has been paged back stands still.
      staleTime: ({ state }) => ((state.data?.pages.length ?? 0) > 1 ? "static" : 0),
      gcTime: 0,
    }),
  );
  const searchedBackTo = list.data?.pages.at(-1)?.searchedBackTo;
  const when = searchedBackTo
    ? "searched so far"
    : filter.before
      ? "in this period"
      : RANGE_WORDS[input.range];

  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={SearchX} title={`No call ${when} matches these filters`} />
  ) : (
    <EmptyState icon={ArrowLeftRight} title={`No calls ${when}`} action={<ConnectLink />}>
      Every request to the gateway appears here, with each model that was tried. Prompts and answers are never
      stored.
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title="Calls"
        description="Every gateway request, and each model that it tried."
        actions={<RangePicker />}
      />
      <CallFilters />
      {(list.data?.pages.length ?? 0) > 1 && (
        <Callout
          action={
            <Button size="sm" onClick={() => client.resetQueries(trpc.calls.list.pathFilter())}>
              Go live
            </Button>
          }
        >
          New calls are not shown while you look further back.
        </Callout>
      )}
      <QueryState query={list}>
        {({ pages }) => (
          <DataTable
            label="Calls"
            rows={pages.flatMap((page) => page.items)}
            columns={CALL_COLUMNS}
            rowId={({ id }) => id}
            openId={openId}
            onOpen={({ id }) => setOpenId(id)}
            liveKey={list.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={searchedBackTo ? undefined : list}
            empty={empty}
          />
        )}
      </QueryState>
      {searchedBackTo && (
        <Callout
          action={
            <Button size="sm" pending={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
              Search further back
            </Button>
          }
        >
          Searched back to {formatTime(searchedBackTo)}. Older calls may match too.
        </Callout>
      )}
      {openId && <CallPanel id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
