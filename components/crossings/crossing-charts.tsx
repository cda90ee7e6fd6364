"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { AGES } from "@/components/agents/list-filters";
import { useTRPC } from "@/components/shell/trpc";
import { Card } from "@/components/ui/card";
import { formatCount, formatSum, formatTime } from "@/components/ui/format";
import { MissingPlot } from "@/components/ui/missing-plot";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { rangeWords } from "@/components/ui/range";
import { TimeChart } from "@/components/ui/time-chart";
import type { CrossingFilter } from "./crossing-filters";
import { OUTCOME_LOOK } from "./crossing-parts";
import type { Flow } from "./flow-plot";

const FlowPlot = dynamic(() => import("./flow-plot").catch(() => MissingPlot), { ssr: false });

const SERIES = Object.entries(OUTCOME_LOOK).map(([key, look]) => ({ key, ...look }));

function describe({ fromLane, toLane, count, outcome }: Flow): string {
  return `${fromLane ?? "straight"} to ${toLane}: ${formatCount(count)} ${outcome}`;
}

function FlowChart({ flows }: { flows: Flow[] }) {
  return (
    <figure aria-label="Flow between lanes" className="flex flex-col gap-3 p-4 pb-2">
      <figcaption className="text-muted">From lane to lane</figcaption>
      <div aria-hidden className="grid h-44 place-items-center text-muted tabular-nums">
        {flows.length > 0 ? <FlowPlot flows={flows} describe={describe} /> : "No moves"}
      </div>
      <p className="sr-only">{flows.map(describe).join("; ")}</p>
    </figure>
  );
}

export function CrossingCharts({ filter }: { filter: CrossingFilter }) {
  const chart = useQuery(
    useTRPC().crossings.chart.queryOptions(filter, { ...AGES, placeholderData: keepPreviousData }),
  );
  return (
    <QueryState query={chart} skeleton={<Skeleton className="h-58.5" />}>
      {({ points, flows, costUsd, countedSince }) => (
        <div className="grid gap-4 lg:grid-cols-[1fr_22rem]">
          <Card>
            <TimeChart
              label="Crossings over time"
              series={SERIES}
              points={points}
              emptyText={`None ${rangeWords(filter.range)}`}
              note={`${formatSum(costUsd)} in known cost${countedSince ? `, counted since ${formatTime(countedSince)}` : ""}`}
            />
          </Card>
          <Card>
            <FlowChart flows={flows} />
          </Card>
        </div>
      )}
    </QueryState>
  );
}
