"use client";

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { FilterBar } from "@/components/ui/filter-bar";
import { Checkbox } from "@/components/ui/input";
import { usePeriod } from "@/components/ui/range";
import { Truncate } from "@/components/ui/text";

const PARSERS = {
  action: parseAsString,
  actor: parseAsString,
  subject: parseAsString,
  work: parseAsBoolean.withDefault(false),
};

export function useAuditFilters() {
  const [filters, setFilters] = useQueryStates(PARSERS);
  const isFiltered = Boolean(filters.action || filters.actor || filters.subject);
  const input = {
    ...usePeriod("all"),
    action: filters.action || undefined,
    actorId: filters.actor || undefined,
    subject: filters.subject || undefined,
    withoutWork: !isFiltered && !filters.work,
  };
  return { filters, setFilters, input, isFiltered };
}

export function AuditFilters() {
  const { filters, setFilters, isFiltered } = useAuditFilters();
  const { actions = [], actors = [] } = useQuery(useTRPC().audit.filters.queryOptions()).data ?? {};

  const choice = (name: "action" | "actor") => ({
    value: filters[name],
    onChange: (value: string) => setFilters({ [name]: value }),
    onClear: () => setFilters({ [name]: null }),
    className: "w-44 max-sm:flex-1",
  });

  return (
    <FilterBar onClear={isFiltered ? () => setFilters(null) : undefined}>
      <Combobox
        {...choice("action")}
        aria-label="Action"
        placeholder="Any action"
        options={actions.map((value) => ({ value }))}
      />
      <Combobox
        {...choice("actor")}
        aria-label="Person"
        placeholder="Anyone"
        options={actors.map(({ id, name }) => ({ value: id, label: name }))}
      />
      {!isFiltered && (
        <Checkbox
          label="Include tasks and runs"
          className="px-1 max-sm:w-full"
          checked={filters.work}
          onChange={({ target }) => setFilters({ work: target.checked })}
        />
      )}
      {filters.subject && (
        <Button
          icon={X}
          aria-label={`Stop filtering by ${filters.subject}`}
          className="max-w-64"
          onClick={() => setFilters({ subject: null })}
        >
          <Truncate>{filters.subject}</Truncate>
        </Button>
      )}
    </FilterBar>
  );
}
