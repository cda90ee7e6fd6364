"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState } from "react";
import { CALL_OUTCOMES } from "@/common/call-outcomes";
import { LANES } from "@/common/lanes";
import { AgentPicker, ProjectPicker } from "@/components/projects/pickers";
import { ModelPicker } from "@/components/registry/model-picker";
import { useTRPC } from "@/components/shell/trpc";
import { Combobox } from "@/components/ui/combobox";
import { FilterBar, HALF_ON_PHONE } from "@/components/ui/filter-bar";
import { Select } from "@/components/ui/input";
import { LANE_LOOK } from "@/components/ui/lane";
import { CALL_LOOK } from "./call-parts";

const PARSERS = {
  project: parseAsString,
  agent: parseAsString,
  task: parseAsString,
  model: parseAsString,
  lane: parseAsStringLiteral(LANES),
  outcome: parseAsStringLiteral(CALL_OUTCOMES),
};

/** The filters in the query string, as the server takes them. */
export function useCallFilter() {
  const [{ project, agent, task, model, lane, outcome }] = useQueryStates(PARSERS);
  return {
    project: project || undefined,
    agent: agent || undefined,
    taskId: task || undefined,
    model: model || undefined,
    lane: lane ?? undefined,
    outcome: outcome ?? undefined,
  };
}

export function CallFilters() {
  const [values, setValues] = useQueryStates(PARSERS);
  const [search, setSearch] = useState("");
  const tasks = useQuery(
    useTRPC().tasks.list.queryOptions(
      { project: values.project || undefined, search: search.trim() || values.task || undefined },
      // Every call outdates the tasks, which is too often to read a list that nobody is looking at.
      { placeholderData: keepPreviousData, staleTime: "static", gcTime: 0 },
    ),
  );

  const picker = (key: "project" | "agent" | "task" | "model", label: string) => ({
    "aria-label": label,
    placeholder: `Any ${key}`,
    value: values[key],
    onChange: (value: string) => setValues({ [key]: value }),
    onClear: () => setValues({ [key]: null }),
    className: HALF_ON_PHONE,
  });
  const select = (key: "lane" | "outcome", label: string, looks: Record<string, { label: string }>) => (
    <Select
      aria-label={label}
      value={values[key] ?? ""}
      onChange={(event) => setValues({ [key]: PARSERS[key].parse(event.target.value) })}
      className={HALF_ON_PHONE}
    >
      <option value="">Any {key}</option>
      {Object.entries(looks).map(([value, look]) => (
        <option key={value} value={value}>
          {look.label}
        </option>
      ))}
    </Select>
  );

  return (
    <FilterBar onClear={Object.values(values).some(Boolean) ? () => setValues(null) : undefined}>
      <ProjectPicker
        {...picker("project", "Project")}
        onChange={(project) => setValues({ project, agent: null })}
        onClear={() => setValues({ project: null, agent: null })}
      />
      <AgentPicker {...picker("agent", "Agent")} project={values.project} disabled={false} />
      <Combobox
        {...picker("task", "Task")}
        onSearch={setSearch}
        options={tasks.data?.items.map(({ id, title }) => ({ value: id, label: title })) ?? []}
      />
      <ModelPicker {...picker("model", "Model")} className={values.model ? "sm:w-64" : HALF_ON_PHONE} />
      {select("lane", "Lane", LANE_LOOK)}
      {select("outcome", "Outcome", CALL_LOOK)}
    </FilterBar>
  );
}
