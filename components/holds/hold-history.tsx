"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { HOLD_SCOPES } from "@/common/holds";
import { AgentPicker, ProjectPicker } from "@/components/projects/pickers";
import { useTRPC } from "@/components/shell/trpc";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterBar } from "@/components/ui/filter-bar";
import { Select } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { Segmented } from "@/components/ui/segmented";
import { HoldTable } from "./hold-table";

const PARSERS = {
  state: parseAsStringLiteral(["ended", "released", "expired"]).withDefault("ended"),
  scope: parseAsStringLiteral(HOLD_SCOPES),
  project: parseAsString,
  agent: parseAsString,
};

const STATES = [
  { value: "ended", label: "All" },
  { value: "released", label: "Released" },
  { value: "expired", label: "Expired" },
] as const;

const WIDTH = "w-[calc(50%-0.25rem)] sm:w-40";

export function HoldHistory() {
  const [{ state, scope, project, agent }, setFilter] = useQueryStates(PARSERS);
  const input = {
    state,
    scope: scope ?? undefined,
    project: project || undefined,
    agent: agent || undefined,
  };
  const isFiltered = state !== "ended" || Boolean(scope || project || agent);
  const list = useInfiniteQuery(
    useTRPC().holds.list.infiniteQueryOptions(input, {
      getNextPageParam: (page) => page.nextCursor,
      placeholderData: keepPreviousData,
    }),
  );
  return (
    <Section title="History">
      <FilterBar onClear={isFiltered ? () => setFilter(null) : undefined}>
        <Segmented
          aria-label="Ending"
          options={STATES}
          value={state}
          onChange={(next) => setFilter({ state: next })}
          className="max-sm:w-full"
        />
        <Select
          aria-label="Scope"
          value={scope ?? ""}
          onChange={(event) => setFilter({ scope: PARSERS.scope.parse(event.target.value) })}
          className="w-full sm:w-40"
        >
          <option value="">Any scope</option>
          {HOLD_SCOPES.map((each) => (
            <option key={each} value={each}>
              On {each === "fleet" ? "the fleet" : `${each}s`}
            </option>
          ))}
        </Select>
        <ProjectPicker
          aria-label="Project"
          placeholder="Any project"
          value={project}
          onChange={(next) => setFilter({ project: next, agent: null })}
          onClear={() => setFilter({ project: null, agent: null })}
          className={WIDTH}
        />
        <AgentPicker
          aria-label="Agent"
          placeholder="Any agent"
          project={project}
          value={agent}
          onChange={(next) => setFilter({ agent: next })}
          onClear={() => setFilter({ agent: null })}
          className={WIDTH}
        />
      </FilterBar>
      <QueryState query={list}>
        {({ pages }) => (
          <HoldTable
            kind="ended"
            rows={pages.flatMap((page) => page.items)}
            liveKey={JSON.stringify([input, list.isPlaceholderData])}
            more={list}
            empty={
              <EmptyState
                title={isFiltered ? "No past hold matches these filters" : "No hold has ended yet"}
              />
            }
          />
        )}
      </QueryState>
    </Section>
  );
}
