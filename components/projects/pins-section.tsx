"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { LaneBadge } from "@/components/ui/lane";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { Truncate } from "@/components/ui/text";
import { type Pin, PinDialog } from "./pin-dialog";

const COLUMNS: Column<Pin>[] = [
  {
    id: "chain",
    header: "Chain",
    width: "w-28 sm:w-44",
    cell: ({ chain, agent }) => (
      <>
        <Truncate mono>{chain}</Truncate>
        <Truncate className="text-muted text-xs">{`for ${agent ?? "every agent"}`}</Truncate>
      </>
    ),
  },
  {
    id: "model",
    header: "Tried first",
    cell: ({ model, lane, droppedWhy }) => (
      <>
        <div className="flex items-center gap-2">
          <Truncate mono>{model}</Truncate>
          <LaneBadge lane={lane} />
        </div>
        {droppedWhy && <p className="wrap-anywhere text-warn text-xs">Dropped. {droppedWhy}</p>}
      </>
    ),
  },
];

export function PinsSection({ project }: { project: string }) {
  const trpc = useTRPC();
  const pins = useQuery(trpc.routing.pins.queryOptions({ project }));
  const setPin = useMutation(trpc.projects.setPin.mutationOptions());
  const [isPinning, setPinning] = useState(false);

  function remove({ chain, agent, model }: Pin) {
    const undo = () => setPin.mutate({ project, chain, agent, model, expected: null });
    setPin.mutate(
      { project, chain, agent, model: null, expected: model },
      {
        onSuccess: () => toast(`Removed the pin on ${chain}.`, { action: { label: "Undo", onClick: undo } }),
      },
    );
  }
  const removeButton = (pin: Pin) => (
    <Button
      size="sm"
      variant="ghost"
      icon={X}
      aria-label={`Remove the pin on ${pin.chain}`}
      needs="policy:manage"
      onClick={() => remove(pin)}
    />
  );

  return (
    <Section
      title="Pins"
      actions={
        <Button
          size="sm"
          icon={Plus}
          needs="policy:manage"
          disabled={!pins.data}
          onClick={() => setPinning(true)}
        >
          Pin a model
        </Button>
      }
    >
      <QueryState query={pins} skeleton={<Skeleton className="h-24" />}>
        {(rows) => (
          <DataTable
            label="Pins"
            rows={rows}
            columns={[...COLUMNS, { id: "remove", width: "w-13", align: "right", cell: removeButton }]}
            rowId={({ chain, agent }) => JSON.stringify([chain, agent])}
            empty={
              <EmptyState title="No pins" className="py-5">
                A pin puts a model in front of a chain, for this project or one agent.
              </EmptyState>
            }
          />
        )}
      </QueryState>
      {isPinning && pins.data && (
        <PinDialog project={project} pins={pins.data} onClose={() => setPinning(false)} />
      )}
    </Section>
  );
}
