"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Forward } from "lucide-react";
import { useQueryState } from "nuqs";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { TASK_COLUMNS } from "@/components/tasks/task-columns";
import { TaskPanel } from "@/components/tasks/task-panel";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

const COLUMNS: Column<Outputs["hints"]["handoffs"]["items"][number]>[] = [
  ...TASK_COLUMNS.slice(0, 2),
  {
    id: "from",
    header: "From",
    width: "w-32",
    hideBelow: "md",
    cell: ({ from }) => <Truncate>{from}</Truncate>,
  },
  ...TASK_COLUMNS.slice(2).filter(({ id }) => id !== "attempts"),
];

export function HandoffsTab() {
  const [openId, setOpenId] = useQueryState("task");
  const handoffs = useInfiniteQuery(
    useTRPC().hints.handoffs.infiniteQueryOptions(
      {},
      { ...AGES, getNextPageParam: (page) => page.nextCursor },
    ),
  );
  return (
    <>
      <QueryState query={handoffs}>
        {({ pages }) => (
          <DataTable
            label="Hand-offs"
            rows={pages.flatMap((page) => page.items)}
            columns={COLUMNS}
            rowId={({ id }) => id}
            onOpen={({ id }) => setOpenId(id)}
            openId={openId}
            liveKey="handoffs"
            more={handoffs}
            empty={
              <EmptyState
                icon={Forward}
                title="Nothing has been delegated yet"
                command="lanekeeper mcp -- COMMAND"
              >
                A wrapped MCP server gains a tool that hands work to another executor as a task.
              </EmptyState>
            }
          />
        )}
      </QueryState>
      {openId && <TaskPanel id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
