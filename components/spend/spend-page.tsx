"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { addDays } from "@/common/ranges";
import { SPEND_GROUPS } from "@/common/spend";
import { AGES } from "@/components/agents/list-filters";
import { ProjectPicker } from "@/components/projects/pickers";
import { sentenceCase } from "@/components/registry/draft-fields";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { saveFrom } from "@/components/ui/save-file";
import { Segmented } from "@/components/ui/segmented";
import { BudgetBurn } from "./budget-burn";
import { DaysPicker } from "./days-picker";
import { SpendChart } from "./spend-chart";
import { SpendFigures } from "./spend-figures";
import { SpendTable } from "./spend-table";
import { useSpendView } from "./spend-view";

const GROUPS = SPEND_GROUPS.map((value) => ({ value, label: sentenceCase(value) }));
const STEADY = { ...AGES, placeholderData: keepPreviousData };

export function SpendPage() {
  const trpc = useTRPC();
  const [view, setView] = useSpendView();
  const { days, lastDay, by, project } = view;
  const report = useQuery(
    trpc.spend.report.queryOptions(view, {
      ...STEADY,
      // A call is booked to the day that it started on, so yesterday can still grow. Earlier days are not summed again.
      refetchInterval: ({ state: { data } }) =>
        data && lastDay && lastDay < addDays(data.today, -1) ? false : AGES.refetchInterval,
    }),
  );
  const crossings = useQuery(trpc.spend.crossings.queryOptions({ days, lastDay, project }, STEADY));
  const changes = useQuery(trpc.spend.policyChanges.queryOptions({ days, lastDay, project }));

  const when = lastDay ? "in this period" : days === 1 ? "today" : `in the last ${days} days`;
  const grouping = (
    <>
      <Segmented
        aria-label="Group by"
        value={by}
        onChange={(by) => setView({ by })}
        options={GROUPS}
        className="max-sm:w-full max-sm:*:px-1"
      />
      <Button icon={Download} onClick={() => saveFrom("/api/spend/export", view)}>
        Export CSV
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title="Spend"
        description={`What paid calls cost ${when}${report.data ? `, by the clock in ${report.data.timeZone}` : ""}.`}
        actions={
          <>
            <ProjectPicker
              aria-label="Filter by project"
              placeholder="All projects"
              className="w-36"
              value={project}
              onChange={(project) => setView({ project })}
              onClear={() => setView({ project: null })}
            />
            <DaysPicker calendar={report.data} />
          </>
        }
      />
      <QueryState query={report} skeleton={<Skeleton className="h-96" />}>
        {(data) => (
          <>
            <SpendFigures total={data.total} crossings={crossings.data} />
            <BudgetBurn project={project} />
            <Section title="Where it went" actions={grouping}>
              <SpendChart report={data} changes={changes.data ?? []} />
              <SpendTable report={data} view={view} />
            </Section>
          </>
        )}
      </QueryState>
    </>
  );
}
