"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useTRPC } from "@/components/shell/trpc";
import { PageHeader } from "@/components/ui/page-header";
import { RangePicker, usePeriod } from "@/components/ui/range";
import { Tabs } from "@/components/ui/tabs";
import { CrossingCharts } from "./crossing-charts";
import { CrossingFilters, useCrossingFilter } from "./crossing-filters";
import { CrossingHistory } from "./crossing-history";
import { ExportMenu } from "./export-menu";
import { IncidentList } from "./incident-list";

const PARSERS = {
  view: parseAsStringLiteral(["open", "acknowledged", "history"]).withDefault("open"),
  agent: parseAsString,
  crossing: parseAsString,
  incident: parseAsString,
};

export function CrossingsPage() {
  const filter = { ...useCrossingFilter(), ...usePeriod() };
  const [place, setPlace] = useQueryStates(PARSERS);
  // An incident belongs to no one agent.
  const view = place.agent || place.crossing ? "history" : place.view;
  const { data: incidents } = useQuery(
    useTRPC().crossings.incidents.queryOptions(
      { ...filter, state: "open", limit: 1 },
      { placeholderData: keepPreviousData },
    ),
  );

  return (
    <>
      <PageHeader
        title="Crossings"
        description="Every move to a dearer lane, and every one that a ceiling or a budget blocked."
        actions={
          <>
            <RangePicker />
            <ExportMenu filter={filter} />
          </>
        }
      />
      <CrossingFilters />
      <CrossingCharts filter={filter} />
      <Tabs
        value={view}
        onChange={(next) => setPlace({ view: next, agent: null, crossing: null, incident: null })}
        tabs={[
          { value: "open", label: "Open incidents", count: incidents?.open },
          { value: "acknowledged", label: "Acknowledged" },
          { value: "history", label: "History" },
        ]}
      >
        {view === "history" ? (
          <CrossingHistory filter={filter} />
        ) : (
          <IncidentList key={view} filter={filter} state={view} />
        )}
      </Tabs>
    </>
  );
}
