"use client";

import { keepPreviousData, usePrefetchQuery, useQuery } from "@tanstack/react-query";
import { CirclePause } from "lucide-react";
import dynamic from "next/dynamic";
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
import { BusiestAgents, useBusiestAgents } from "./busiest-agents";
import { Figures } from "./figures";
import { Traffic } from "./traffic";
import { useNeeds } from "./use-needs";

// Its dialogs bring the registry's schemas, which a fleet that is running never needs here.
const FirstRun = dynamic(() => import("./first-run").then(({ FirstRun }) => FirstRun), {
  loading: () => <Skeleton className="h-72" />,
});

export function OverviewPage() {
  const trpc = useTRPC();
  const period = usePeriod();
  const [holding, setHolding] = useState(false);
  // Everything is asked for here, at once, rather than by each part when the fleet's state has come.
  const fleet = useQuery(trpc.overview.fleet.queryOptions());
  const overTime = { ...AGES, placeholderData: keepPreviousData };
  const traffic = useQuery(trpc.overview.traffic.queryOptions(period, overTime));
  const crossings = useQuery(trpc.crossings.chart.queryOptions(period, overTime));
  const agents = useQuery(trpc.agents.counts.queryOptions({}, AGES));
  const needs = useNeeds(fleet.data, agents.data?.stalled ?? 0);
  const busiest = useBusiestAgents();
  usePrefetchQuery(trpc.spend.burn.queryOptions());

  return (
    <>
      <div className="relative">
        <PageHeader
          title="Overview"
          description={`What the fleet did and spent ${rangeWords(period.range)}.`}
          actions={
            <>
              <RangePicker />
              {/* On a phone it stands beside the title, and leaves the range a line of its own. */}
              <div className="-top-1 right-0 max-sm:absolute">
                <Button icon={CirclePause} needs="holds:manage" onClick={() => setHolding(true)}>
                  Place a hold
                </Button>
              </div>
            </>
          }
        />
      </div>
      <QueryState query={fleet} skeleton={<Skeleton className="h-96" />}>
        {(state) => (
          <>
            {!state.setup.call && <FirstRun fleet={state} />}
            <Attention fleet={state} query={needs} />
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
                <BusiestAgents query={busiest} counts={agents.data} />
              </>
            )}
          </>
        )}
      </QueryState>
      {holding && <PlaceHoldDialog onClose={() => setHolding(false)} />}
    </>
  );
}
