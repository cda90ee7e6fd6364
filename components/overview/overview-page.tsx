"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CirclePause } from "lucide-react";
import { useState } from "react";
import { AGES } from "@/components/agents/list-filters";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RANGE_WORDS, RangePicker, usePeriod } from "@/components/ui/range";
import { Attention } from "./attention";
import { Figures } from "./figures";
import { FirstRun } from "./first-run";
import { RecentCrossings, SomeAgents, StandingHolds } from "./lists";
import { OpenAlerts } from "./open-alerts";
import { OpenIncidents } from "./open-incidents";
import { Traffic } from "./traffic";

export function OverviewPage() {
  const trpc = useTRPC();
  const period = usePeriod();
  const [holding, setHolding] = useState(false);
  const fleet = useQuery(trpc.overview.fleet.queryOptions());
  const overTime = { ...AGES, placeholderData: keepPreviousData };
  const traffic = useQuery(trpc.overview.traffic.queryOptions(period, overTime));
  const crossings = useQuery(trpc.crossings.chart.queryOptions(period, overTime));
  const agents = useQuery(trpc.agents.counts.queryOptions({}, AGES));
  const when = RANGE_WORDS[period.range];

  return (
    <>
      <PageHeader
        title="Overview"
        description={`What the fleet did and spent ${when}.`}
        actions={
          <>
            <RangePicker />
            <Button icon={CirclePause} needs="holds:manage" onClick={() => setHolding(true)}>
              Place a hold
            </Button>
          </>
        }
      />
      <QueryState query={fleet} skeleton={<Skeleton className="h-96" />}>
        {(state) => (
          <>
            {!state.setup.call && <FirstRun fleet={state} />}
            <OpenAlerts />
            <Attention fleet={state} stalledAgents={agents.data?.stalled ?? 0} />
            <OpenIncidents />
            {state.setup.project && (
              <>
                <QueryState query={traffic} skeleton={<Skeleton className="h-96" />}>
                  {(data) => (
                    <>
                      <Figures traffic={data} crossings={crossings.data} agents={agents.data} />
                      <Traffic traffic={data} when={when} />
                    </>
                  )}
                </QueryState>
                <RecentCrossings />
                <StandingHolds />
                <SomeAgents />
              </>
            )}
          </>
        )}
      </QueryState>
      {holding && <PlaceHoldDialog onClose={() => setHolding(false)} />}
    </>
  );
}
