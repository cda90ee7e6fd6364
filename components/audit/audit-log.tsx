"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { useQueryState } from "nuqs";
import { useTRPC } from "@/components/shell/trpc";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { RangePicker } from "@/components/ui/range";
import { RelativeTime } from "@/components/ui/relative-time";
import { Truncate } from "@/components/ui/text";
import { AuditFilters, useAuditFilters } from "./audit-filters";
import { compare, summarize } from "./compare";
import { type Entry, EntryPanel } from "./entry-panel";

const COLUMNS: Column<Entry>[] = [
  { id: "at", header: "When", width: "w-24 sm:w-28", cell: ({ at }) => <RelativeTime at={at} /> },
  {
    id: "actor",
    header: "By",
    width: "w-36",
    hideBelow: "sm",
    cell: ({ actor }) => <Truncate>{actor}</Truncate>,
  },
  {
    id: "action",
    header: "Action",
    width: "w-32 sm:w-44",
    cell: ({ action }) => <Truncate mono>{action}</Truncate>,
  },
  {
    id: "subject",
    header: "Subject",
    width: "xl:w-56",
    cell: ({ subject }) => <Truncate className="font-medium">{subject}</Truncate>,
  },
  {
    id: "change",
    header: "Change",
    hideBelow: "xl",
    cell: (entry) => <Truncate className="text-muted">{summarize(compare(entry).changed)}</Truncate>,
  },
];

export function AuditLog() {
  const { input, setFilters, isFiltered } = useAuditFilters();
  const [openId, setOpenId] = useQueryState("entry");
  const log = useInfiniteQuery(
    useTRPC().audit.list.infiniteQueryOptions(input, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
    }),
  );
  const entries = log.data?.pages.flatMap((page) => page.items) ?? [];
  const empty =
    isFiltered || input.range !== "all" ? (
      <EmptyState icon={ScrollText} title="No change matches these filters" />
    ) : (
      <EmptyState
        icon={ScrollText}
        title="Nothing has changed yet"
        command="lanekeeper project set my-project --ceiling free"
      >
        Each change is listed here, with who made it and the values before and after.
      </EmptyState>
    );

  return (
    <>
      <PageHeader
        title="Audit log"
        description="Every change to policy, holds, tasks, keys and people."
        actions={<RangePicker usual="all" />}
      />
      <AuditFilters />
      <QueryState query={log}>
        {() => (
          <DataTable
            label="Audit log"
            rows={entries}
            columns={COLUMNS}
            rowId={({ id }) => id}
            onOpen={({ id }) => setOpenId(id)}
            openId={openId}
            liveKey={log.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={log}
            empty={empty}
          />
        )}
      </QueryState>
      {openId && (
        <EntryPanel
          id={openId}
          listed={entries.find(({ id }) => id === openId)}
          onClose={() => setOpenId(null)}
          onSubject={(subject) => {
            void setFilters({ subject, action: null, actor: null });
            void setOpenId(null);
          }}
        />
      )}
    </>
  );
}
