"use client";

import { Boxes, CircleCheck, Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { BulkBar } from "./bulk-bar";
import { CURATION_COLUMNS, MODEL_COLUMNS } from "./model-columns";
import { ModelDialog } from "./model-dialog";
import { ModelFilters, useModelFilter } from "./model-filters";
import { ModelPanel } from "./model-panel";
import type { Model, Registry } from "./types";

type ModelsTabProps = { registry: Registry; models: Model[]; onImport: () => void; curating?: boolean };

function NoModels({ registry, models, onImport }: ModelsTabProps) {
  if (models.length > 0) return <EmptyState title="No model matches these filters" />;
  if (registry.models.length > 0)
    return (
      <EmptyState icon={CircleCheck} title="Every model is in its curated lane">
        A model comes here when it has no lane, when its lane is suspended, or when a fact speaks against it.
      </EmptyState>
    );
  return (
    <EmptyState
      icon={Boxes}
      title="No models yet"
      command="lanekeeper import model_registry.yaml --apply"
      action={
        <Button variant="primary" needs="policy:manage" onClick={onImport}>
          Choose a file
        </Button>
      }
    >
      Bring in a registry file or a LiteLLM configuration, or let Discovery ask your providers. You see every
      change before it is applied.
    </EmptyState>
  );
}

export function ModelsTab(props: ModelsTabProps) {
  const { registry, models, curating } = props;
  const [sort, setSort] = useQueryState("sort");
  const [openId, setOpenId] = useQueryState("model");
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [adding, setAdding] = useState(false);
  const rows = models.filter(useModelFilter());
  // A bulk edit never reaches a row that the filters hide.
  const chosen = rows.filter(({ id }) => selected.has(id));
  const open = registry.models.find(({ id }) => id === openId);
  return (
    <>
      <div className="flex flex-wrap items-start gap-2">
        {models.length > 0 && <ModelFilters providers={registry.providers} />}
        {!curating && (
          <Button icon={Plus} needs="policy:manage" className="ml-auto" onClick={() => setAdding(true)}>
            Add model
          </Button>
        )}
      </div>
      <DataTable
        label="Models"
        rows={rows}
        columns={curating ? CURATION_COLUMNS : MODEL_COLUMNS}
        rowId={({ id }) => id}
        sort={sort}
        onSortChange={setSort}
        openId={open?.id}
        onOpen={({ id }) => setOpenId(id)}
        selected={selected}
        onSelectedChange={setSelected}
        empty={<NoModels {...props} />}
      />
      {chosen.length > 0 && <BulkBar models={chosen} onClear={() => setSelected(new Set())} />}
      {open && <ModelPanel model={open} registry={registry} onClose={() => setOpenId(null)} />}
      {adding && <ModelDialog providers={registry.providers} onClose={() => setAdding(false)} />}
    </>
  );
}
