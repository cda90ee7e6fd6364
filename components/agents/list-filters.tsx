"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { ProjectPicker } from "@/components/projects/pickers";
import { FilterBar, SearchInput } from "@/components/ui/filter-bar";
import { StateFilter, type StateLook } from "@/components/ui/state-filter";

/** An agent goes offline, and a back-off ends, without any event. */
export const AGES = { refetchInterval: 10_000 };

/** The filters of the Agents and Tasks pages, kept in the query string. */
export function useListFilters<State extends string>(states: readonly State[]) {
  const [values, set] = useQueryStates({
    q: parseAsString,
    project: parseAsString,
    state: parseAsStringLiteral(states),
  });
  const input = {
    search: values.q?.trim() || undefined,
    project: values.project || undefined,
    state: (values.state as State | null) ?? undefined,
  };
  return { values, set, input, isFiltered: Object.values(input).some(Boolean) };
}

type ListFiltersProps<State extends string> = {
  placeholder: string;
  looks: Record<State, StateLook>;
  counts: Partial<Record<State, number>> | undefined;
};

export function ListFilters<State extends string>({ placeholder, looks, counts }: ListFiltersProps<State>) {
  const { values, set, isFiltered } = useListFilters(Object.keys(looks));
  return (
    <FilterBar onClear={isFiltered ? () => set(null) : undefined}>
      <SearchInput
        placeholder={placeholder}
        value={values.q ?? ""}
        onChange={(q) => set({ q: q || null })}
        className="sm:w-52"
      />
      <ProjectPicker
        aria-label="Project"
        placeholder="Any project"
        value={values.project}
        onChange={(project) => set({ project })}
        onClear={() => set({ project: null })}
        className="w-40 max-sm:w-full"
      />
      <StateFilter
        value={values.state as State | null}
        onChange={(state) => set({ state })}
        looks={looks}
        counts={counts}
      />
    </FilterBar>
  );
}
