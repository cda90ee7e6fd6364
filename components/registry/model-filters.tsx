"use client";

import { parseAsString, useQueryStates } from "nuqs";
import { LANES } from "@/common/lanes";
import { FilterBar, SearchInput } from "@/components/ui/filter-bar";
import { Select } from "@/components/ui/input";
import { LANE_LOOK } from "@/components/ui/lane";
import { matchesSearch } from "@/components/ui/matches-search";
import { STATUS_LABELS } from "./model-cells";
import type { Model, Provider } from "./types";
import { needsVerifying } from "./verified-on";

const UNVERIFIED = "unverified";
const text = parseAsString.withDefault("");
const FILTERS = { q: text, lane: text, provider: text, status: text };

export function useModelFilter(): (model: Model) => boolean {
  const [{ q, lane, provider, status }] = useQueryStates(FILTERS);
  return (model) =>
    (!lane || (lane === UNVERIFIED ? needsVerifying(model) : model.effectiveLane === lane)) &&
    (!provider || model.provider === provider) &&
    (!status || model.status === status) &&
    (!q || matchesSearch(q, model.id, model.evidence, model.capability, model.preferredExecutor));
}

export function ModelFilters({ providers }: { providers: Provider[] }) {
  const [filters, setFilters] = useQueryStates(FILTERS);
  const select = (name: keyof typeof FILTERS, options: string[][]) => (
    <Select
      aria-label={`Filter by ${name}`}
      className="w-32 max-sm:w-[calc(50%-0.25rem)]"
      value={filters[name]}
      onChange={(event) => setFilters({ [name]: event.target.value })}
    >
      <option value="">Any {name}</option>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label ?? value}
        </option>
      ))}
    </Select>
  );
  return (
    <FilterBar onClear={Object.values(filters).some(Boolean) ? () => setFilters(null) : undefined}>
      <SearchInput placeholder="Search models" value={filters.q} onChange={(q) => setFilters({ q })} />
      {select("lane", [...LANES.map((lane) => [lane, LANE_LOOK[lane].label]), [UNVERIFIED, "Unverified"]])}
      {select(
        "provider",
        providers.map(({ name }) => [name]),
      )}
      {select("status", Object.entries(STATUS_LABELS))}
    </FilterBar>
  );
}
