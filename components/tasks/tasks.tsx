"use client";

import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ListTodo, Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { TASK_STATES } from "@/common/tasks";
import { AGES, ListFilters, useListFilters } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RangePicker, rangeWords, usePeriod } from "@/components/ui/range";
import { TimeChart } from "@/components/ui/time-chart";
import { AddTaskDialog } from "./add-task-dialog";
import { TASK_COLUMNS } from "./task-columns";
import { TASK_LOOKS } from "./task-look";
import { TaskPanel } from "./task-panel";

const SERIES = [
  { key: "completed", label: "Completed", fill: "var(--color-accent)" },
  {
    key: "waiting",
    label: "Left waiting",
    fill: "color-mix(in srgb, var(--color-accent) 40%, var(--color-surface))",
  },
  { key: "interrupted", label: "Interrupted", fill: "var(--color-blocked-fill)" },
  { key: "failed", label: "Failed", fill: "var(--color-crossed-fill)" },
];

export function Tasks() {
  const trpc = useTRPC();
  const { input, isFiltered } = useListFilters(TASK_STATES);
  const period = usePeriod();
  const [openId, setOpenId] = useQueryState("task");
  const [isAdding, setAdding] = useState(false);
  const live = { ...AGES, placeholderData: keepPreviousData };
  const throughput = useQuery(
    trpc.tasks.throughput.queryOptions({ ...period, project: input.project }, live),
  );
  const tasks = useInfiniteQuery(
    trpc.tasks.list.infiniteQueryOptions(input, { ...live, getNextPageParam: (page) => page.nextCursor }),
  );
  const empty = isFiltered ? (
    <EmptyState icon={ListTodo} title="No task matches these filters" />
  ) : (
    <EmptyState
      icon={ListTodo}
      title="No tasks yet"
      command='lanekeeper task add --project my-project --title "Fix the build"'
    >
      Workers claim queued tasks, and each runs under its own lease, ceiling and holds.
    </EmptyState>
  );

  return (
    <>
      <PageHeader
        title="Tasks"
        description="The work that agents claim, and what came of it."
        actions={
          <Button variant="primary" icon={Plus} needs="tasks:manage" onClick={() => setAdding(true)}>
            Add task
          </Button>
        }
      />
      <Section title="Throughput" actions={<RangePicker />}>
        <QueryState query={throughput} skeleton={<Skeleton className="h-58" />}>
          {({ points }) => (
            <Card>
              <TimeChart
                label="Executions that ended"
                series={SERIES}
                points={points}
                emptyText={`No execution has ended ${rangeWords(period.range)}.`}
              />
            </Card>
          )}
        </QueryState>
      </Section>
      <ListFilters
        placeholder="Search tasks"
        looks={TASK_LOOKS}
        counts={input.search ? undefined : throughput.data?.open}
      />
      <QueryState query={tasks}>
        {({ pages }) => (
          <DataTable
            label="Tasks"
            rows={pages.flatMap((page) => page.items)}
            columns={TASK_COLUMNS}
            rowId={({ id }) => id}
            onOpen={({ id }) => setOpenId(id)}
            openId={openId}
            liveKey={tasks.isPlaceholderData ? undefined : JSON.stringify(input)}
            more={tasks}
            empty={empty}
          />
        )}
      </QueryState>
      {openId && <TaskPanel id={openId} onClose={() => setOpenId(null)} />}
      {isAdding && (
        <AddTaskDialog project={input.project} onAdded={setOpenId} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
