"use client";

import { Bot, Plus } from "lucide-react";
import { useState } from "react";
import { ADVICE_OUTCOMES } from "@/common/hints/tools";
import { sentenceCase } from "@/components/registry/draft-fields";
import { Button } from "@/components/ui/button";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount } from "@/components/ui/format";
import { None, Truncate } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import { countAdvice } from "./advice-chart";
import { ExecutorDialog } from "./executor-dialog";
import type { Advice, Executor, Hints } from "./types";

const ADVICE_HEADERS = { given: "Advised", followed: "Followed", ignored: "Ignored" };

const NAME_COLUMNS: Column<Executor>[] = [
  {
    id: "name",
    header: "Executor",
    cell: ({ name, description }) => (
      <>
        <Truncate className="font-medium">{name}</Truncate>
        {description && <Truncate className="text-muted text-xs">{description}</Truncate>}
      </>
    ),
  },
  {
    id: "classes",
    header: "Takes",
    width: "w-44",
    hideBelow: "sm",
    cell: ({ classes }) => sentenceCase(classes.join(", ")) || <None />,
  },
];

function countColumn(header: string, count: (name: string) => number, hideBelow?: "lg"): Column<Executor> {
  return {
    id: header,
    header,
    width: "w-22",
    align: "right",
    hideBelow,
    cell: ({ name }) => formatCount(count(name)),
  };
}

export function ExecutorsTab({ hints, advice }: { hints: Hints; advice?: Advice }) {
  const [editing, setEditing] = useState<{ executor?: Executor }>();
  const mayEdit = !useRefusal("policy:manage");
  const columns = [
    ...NAME_COLUMNS,
    ...(["tools", "models"] as const).map((list) =>
      countColumn(
        sentenceCase(list),
        (name) => hints[list].filter(({ executor }) => executor === name).length,
      ),
    ),
    ...ADVICE_OUTCOMES.map((outcome) =>
      countColumn(ADVICE_HEADERS[outcome], (name) => countAdvice(advice, name, outcome), "lg"),
    ),
  ];
  return (
    <>
      <Button icon={Plus} needs="policy:manage" className="ml-auto" onClick={() => setEditing({})}>
        Add executor
      </Button>
      <DataTable
        label="Executors"
        rows={hints.executors}
        columns={columns}
        rowId={({ name }) => name}
        onOpen={mayEdit ? (executor) => setEditing({ executor }) : undefined}
        empty={
          <EmptyState icon={Bot} title="No executors yet">
            An executor is your own name for a kind of agent, such as planner or builder.
          </EmptyState>
        }
      />
      {editing && <ExecutorDialog {...editing} all={hints.executors} onClose={() => setEditing(undefined)} />}
    </>
  );
}
