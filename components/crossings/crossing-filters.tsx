"use client";

import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { CAUSES, type Cause } from "@/common/causes";
import { LANES } from "@/common/lanes";
import { causeLabel } from "@/components/calls/cause";
import { AgentPicker, ProjectPicker } from "@/components/projects/pickers";
import { Combobox } from "@/components/ui/combobox";
import { FilterBar, HALF_ON_PHONE } from "@/components/ui/filter-bar";
import { Select } from "@/components/ui/input";
import type { usePeriod } from "@/components/ui/range";
import { Segmented } from "@/components/ui/segmented";

const CAUSE_CODES = (Object.keys(CAUSES) as Cause[]).toSorted();

const PARSERS = {
  outcome: parseAsStringLiteral(["crossed", "blocked"]),
  project: parseAsString,
  agent: parseAsString,
  fromLane: parseAsStringLiteral(LANES),
  toLane: parseAsStringLiteral(LANES),
  cause: parseAsStringLiteral(CAUSE_CODES),
};

const OUTCOMES = [
  { value: "all", label: "All" },
  { value: "crossed", label: "Crossed" },
  { value: "blocked", label: "Blocked" },
] as const;

export type CrossingFilter = ReturnType<typeof useCrossingFilter> & ReturnType<typeof usePeriod>;

/** The filters in the query string, as the server takes them. */
export function useCrossingFilter() {
  const [values] = useQueryStates(PARSERS);
  const set = Object.entries(values).filter(([, value]) => value);
  return Object.fromEntries(set) as { [Key in keyof typeof values]?: NonNullable<(typeof values)[Key]> };
}

export function CrossingFilters() {
  const [values, setValues] = useQueryStates(PARSERS);

  const picker = (key: "project" | "agent" | "cause", placeholder: string) => ({
    "aria-label": causeLabel(key),
    placeholder,
    value: values[key],
    onChange: (value: string) => setValues({ [key]: value }),
    onClear: () => setValues({ [key]: null }),
    className: HALF_ON_PHONE,
  });
  const laneSelect = (key: "fromLane" | "toLane", word: string, lanes: readonly string[]) => (
    <Select
      aria-label={`${word} lane`}
      value={values[key] ?? ""}
      onChange={(event) => setValues({ [key]: PARSERS[key].parse(event.target.value) })}
      className={HALF_ON_PHONE}
    >
      <option value="">{word} any lane</option>
      {lanes.map((lane) => (
        <option key={lane} value={lane}>
          {word} {lane}
        </option>
      ))}
    </Select>
  );

  return (
    <FilterBar onClear={Object.values(values).some(Boolean) ? () => setValues(null) : undefined}>
      <Segmented
        aria-label="Outcome"
        options={OUTCOMES}
        value={values.outcome ?? "all"}
        onChange={(outcome) => setValues({ outcome: PARSERS.outcome.parse(outcome) })}
        className="max-sm:w-full"
      />
      <ProjectPicker
        {...picker("project", "Any project")}
        onChange={(project) => setValues({ project, agent: null })}
        onClear={() => setValues({ project: null, agent: null })}
      />
      <AgentPicker {...picker("agent", "Any agent")} project={values.project} disabled={false} />
      {laneSelect("fromLane", "From", LANES.slice(0, -1))}
      {laneSelect("toLane", "To", LANES.slice(1))}
      <Combobox
        {...picker("cause", "Any cause")}
        options={CAUSE_CODES.map((value) => ({ value, label: causeLabel(value) }))}
      />
    </FilterBar>
  );
}
