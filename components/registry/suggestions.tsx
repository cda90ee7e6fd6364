"use client";

import { CircleCheck } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { LANES } from "@/common/lanes";
import { confirmation, isConfirmable } from "@/common/registry/discovery";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, plural } from "@/components/ui/format";
import { Input, Select } from "@/components/ui/input";
import { LANE_LOOK } from "@/components/ui/lane";
import { useEditing } from "./editing";
import { ModelPanel } from "./model-panel";
import { laneOf, suggestionColumns } from "./suggestion-columns";
import type { Registry, Suggestion } from "./types";

export function Suggestions({ registry, suggestions }: { registry: Registry; suggestions: Suggestion[] }) {
  const { saveInline } = useEditing();
  const [search, setSearch] = useQueryState("find", { defaultValue: "" });
  const [lane, setLane] = useQueryState("suggested", { defaultValue: "" });
  const [sort, setSort] = useQueryState("order", { defaultValue: "lane" });
  const [openId, setOpenId] = useQueryState("model");
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const rows = suggestions.filter(
    (row) => row.id.toLowerCase().includes(search.trim().toLowerCase()) && (!lane || laneOf(row) === lane),
  );
  const ticked = rows.filter(({ id }) => selected.has(id));
  const chosen = (ticked.length > 0 ? ticked : rows).filter(isConfirmable);
  const open = registry.models.find(({ id }) => id === openId);

  const confirm = (some: Suggestion[]) =>
    saveInline(confirmation(some), `Confirmed ${plural(some.length, "model")}.`);

  return (
    <Section
      title="Suggestions"
      description="For models that lack a lane, a price or limits. Nothing here binds until you confirm it."
    >
      {suggestions.length > 0 && (
        <div className="flex flex-wrap gap-2">
          <Input
            type="search"
            aria-label="Search the suggestions"
            placeholder="Search"
            className="sm:w-64"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <Select
            aria-label="Suggested lane"
            className="w-32"
            value={lane}
            onChange={({ target }) => setLane(target.value)}
          >
            <option value="">Any lane</option>
            {LANES.map((one) => (
              <option key={one} value={one}>
                {LANE_LOOK[one].label}
              </option>
            ))}
          </Select>
          <Button
            variant="primary"
            className="ml-auto"
            needs="policy:manage"
            disabled={chosen.length === 0}
            onClick={() => confirm(chosen)}
          >
            Confirm {formatCount(chosen.length)} {ticked.length > 0 ? "selected" : "shown"}
          </Button>
        </div>
      )}
      <DataTable
        label="Suggestions"
        rows={rows}
        columns={suggestionColumns(confirm)}
        rowId={({ id }) => id}
        sort={sort}
        onSortChange={setSort}
        openId={open?.id}
        onOpen={({ id }) => setOpenId(id)}
        selected={selected}
        onSelectedChange={setSelected}
        empty={
          suggestions.length > 0 ? (
            <EmptyState title="No suggestion matches these filters" />
          ) : (
            <EmptyState icon={CircleCheck} title="Nothing to confirm">
              Models that discovery finds come here, each with a suggested lane and price, and the reason.
            </EmptyState>
          )
        }
      />
      {open && <ModelPanel model={open} registry={registry} onClose={() => setOpenId(null)} />}
    </Section>
  );
}
