"use client";

import { keepPreviousData, useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowLeftRight, SearchX } from "lucide-react";
import { useQueryState } from "nuqs";
import { ConnectLink } from "@/components/connect/connect-link";
import { useTRPC } from "@/components/shell/trpc";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { GoLive, SearchFurther, STILL_WHEN_PAGED } from "@/components/ui/history";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { RangePicker, rangeWords, usePeriod } from "@/components/ui/range";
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
      ...STILL_WHEN_PAGED,
    }),
  );
  const searchedBackTo = list.data?.pages.at(-1)?.searchedBackTo;
  const when = searchedBackTo ? "searched so far" : rangeWords(input.range);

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
      <GoLive what="calls" list={list} onClick={() => client.resetQueries(trpc.calls.list.pathFilter())} />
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
      {searchedBackTo && <SearchFurther what="calls" searchedBackTo={searchedBackTo} list={list} />}
      {openId && <CallPanel id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
