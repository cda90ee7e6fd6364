"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CirclePause } from "lucide-react";
import { useState } from "react";
import { AGES } from "@/components/agents/list-filters";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { useTRPC } from "@/components/shell/trpc";
import { BudgetBurn } from "@/components/spend/budget-burn";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { RangePicker, rangeWords, usePeriod } from "@/components/ui/range";
import { Attention } from "./attention";
import { BusiestAgents } from "./busiest-agents";
import { Figures } from "./figures";
import { FirstRun } from "./first-run";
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

  return (
    <>
      <PageHeader
        title="Overview"
        description={`What the fleet did and spent ${rangeWords(period.range)}.`}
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
            <Attention fleet={state} stalledAgents={agents.data?.stalled ?? 0} />
            {state.setup.project && (
              <>
                {/* On a phone, the agents and their Hold buttons come before the charts. */}
                <div className="flex flex-col gap-5 max-sm:order-last">
                  <QueryState query={traffic} skeleton={<Skeleton className="h-96" />}>
                    {(data) => (
                      <>
                        <Figures traffic={data} crossings={crossings.data} agents={agents.data} />
                        <Traffic traffic={data} range={period.range} />
                      </>
                    )}
                  </QueryState>
                  <BudgetBurn limit={3} />
                </div>
                <BusiestAgents counts={agents.data} />
              </>
            )}
          </>
        )}
      </QueryState>
      {holding && <PlaceHoldDialog onClose={() => setHolding(false)} />}
    </>
  );
}
