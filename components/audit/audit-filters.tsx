"use client";

import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { FilterBar } from "@/components/ui/filter-bar";
import { Input } from "@/components/ui/input";
import { Truncate } from "@/components/ui/text";

const PARSERS = {
  action: parseAsString,
  actor: parseAsString,
  subject: parseAsString,
  from: parseAsString,
  to: parseAsString,
};

/** A moment of a day in the viewer's time zone; undefined while the day is half typed. */
function instant(day: string | null, time: string): string | undefined {
  return day && /^\d{4}-/.test(day) ? (new Date(`${day}T${time}`).toJSON() ?? undefined) : undefined;
}

export function useAuditFilters() {
  const [filters, setFilters] = useQueryStates(PARSERS);
  const input = {
    action: filters.action || undefined,
    actorId: filters.actor || undefined,
    subject: filters.subject || undefined,
    since: instant(filters.from, "00:00"),
    until: instant(filters.to, "24:00"),
  };
  return { filters, setFilters, input, isFiltered: Object.values(filters).some(Boolean) };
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
  const day = (name: "from" | "to") => ({
    type: "date",
    value: filters[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) => setFilters({ [name]: target.value || null }),
    className: "sm:w-36",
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
      <div className="flex items-center gap-2 text-muted max-sm:w-full">
        <Input {...day("from")} aria-label="From" />
        to
        <Input {...day("to")} aria-label="To" />
      </div>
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
