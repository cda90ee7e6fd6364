"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ReceiptText } from "lucide-react";
import { useQueryState } from "nuqs";
import { ProjectPicker } from "@/components/projects/pickers";
import { useTRPC } from "@/components/shell/trpc";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { RUN_COLUMNS } from "./run-columns";
import { RunPanel } from "./run-panel";

export function Runs() {
  const [project, setProject] = useQueryState("project");
  const [openId, setOpenId] = useQueryState("run");
  const runs = useInfiniteQuery(
    useTRPC().runs.list.infiniteQueryOptions(
      { project: project || undefined },
      { placeholderData: keepPreviousData, getNextPageParam: (page) => page.nextCursor },
    ),
  );
  const empty = project ? (
    <EmptyState icon={ReceiptText} title="This project has no runs" />
  ) : (
    <EmptyState
      icon={ReceiptText}
      title="No runs yet"
      command="lanekeeper run --ceiling free -- python evals.py"
    >
      A run is one command with a key of its own. Its receipt shows every call that it made through the
      gateway.
    </EmptyState>
  );

  return (
    <>
      <PageHeader title="Runs" description="Commands that ran under a ceiling, each with its receipt." />
      <FilterBar>
        <ProjectPicker
          aria-label="Project"
          placeholder="Any project"
          value={project}
          onChange={setProject}
          onClear={() => setProject(null)}
          className="w-40 max-sm:w-full"
        />
      </FilterBar>
      <QueryState query={runs}>
        {({ pages }) => (
          <DataTable
            label="Runs"
            rows={pages.flatMap((page) => page.items)}
            columns={RUN_COLUMNS}
            rowId={({ id }) => id}
            onOpen={({ id }) => setOpenId(id)}
            openId={openId}
            liveKey={runs.isPlaceholderData ? undefined : (project ?? "")}
            more={runs}
            empty={empty}
          />
        )}
      </QueryState>
      {openId && <RunPanel id={openId} onClose={() => setOpenId(null)} />}
    </>
  );
}
