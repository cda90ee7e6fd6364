"use client";

import { Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { FilterBar, SearchInput } from "@/components/ui/filter-bar";
import { matchesSearch } from "@/components/ui/matches-search";
import { SelectionBar } from "@/components/ui/selection-bar";
import { useRefusal } from "@/components/ui/viewer";
import { HintDialog } from "./hint-dialog";
import { HINTED_COLUMNS } from "./hinted-columns";
import type { Executor, Hinted, Kind } from "./types";

type HintedTabProps = { kind: Kind; all: Hinted[]; executors: Executor[]; empty: ReactNode };

export function HintedTab({ kind, all, executors, empty }: HintedTabProps) {
  const [search, setSearch] = useQueryState("search", { defaultValue: "" });
  const [sort, setSort] = useQueryState("sort");
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [editing, setEditing] = useState<Hinted[]>();
  const mayEdit = !useRefusal("policy:manage");
  const rows = all.filter(({ id, executor, executionClass }) =>
    matchesSearch(search, id, executor, executionClass),
  );
  // A bulk edit never reaches a row that the search hides.
  const chosen = rows.filter(({ id }) => selected.has(id));
  return (
    <>
      <FilterBar>
        {all.length > 0 && (
          <SearchInput value={search} onChange={setSearch} placeholder="Search names, executors, classes" />
        )}
        {kind === "tool" && (
          <Button icon={Plus} needs="policy:manage" className="ml-auto" onClick={() => setEditing([])}>
            Add tool
          </Button>
        )}
      </FilterBar>
      <DataTable
        label={kind === "tool" ? "Tools" : "Models"}
        rows={rows}
        columns={HINTED_COLUMNS[kind]}
        rowId={({ id }) => id}
        sort={sort}
        onSortChange={setSort}
        onOpen={mayEdit ? (row) => setEditing([row]) : undefined}
        selected={selected}
        onSelectedChange={setSelected}
        empty={all.length > 0 ? <EmptyState title={`No ${kind} matches this search`} /> : empty}
      />
      {chosen.length > 0 && (
        <SelectionBar
          count={chosen.length}
          noun={kind}
          onEdit={() => setEditing(chosen)}
          onClear={() => setSelected(new Set())}
        />
      )}
      {editing && (
        <HintDialog
          kind={kind}
          rows={editing}
          executors={executors}
          onSaved={() => {
            setSelected(new Set());
            setEditing(undefined);
          }}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
