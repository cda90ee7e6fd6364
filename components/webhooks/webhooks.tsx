"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import { WebhookDialog } from "./webhook-dialog";
import { WebhookPanel } from "./webhook-panel";
import { DeliveryStatus, FORMATS, TestButton, type Webhook } from "./webhook-parts";

const COLUMNS: Column<Webhook>[] = [
  {
    id: "name",
    header: "Name",
    cell: ({ name, format, origin }) => (
      <>
        <Truncate className="font-medium">{name}</Truncate>
        <Truncate className="text-muted text-xs">{`${FORMATS[format].label} · ${origin}/…`}</Truncate>
      </>
    ),
  },
  {
    id: "state",
    header: "Latest",
    width: "w-28 sm:w-36",
    cell: ({ latest }) => (latest ? <DeliveryStatus {...latest} /> : <None />),
  },
  {
    id: "at",
    header: "Raised",
    width: "w-28",
    hideBelow: "sm",
    cell: ({ latest }) => <RelativeTime at={latest?.at} />,
  },
  { id: "actions", width: "w-24", align: "right", cell: ({ id }) => <TestButton id={id} size="sm" /> },
];

/** Shown to owners. */
export function Webhooks() {
  const enabled = !useRefusal("webhooks:manage");
  const webhooks = useQuery(useTRPC().webhooks.list.queryOptions(undefined, { enabled }));
  const [isAdding, setAdding] = useState(false);
  const [openId, setOpenId] = useQueryState("webhook");
  const open = webhooks.data?.find(({ id }) => id === openId);
  if (!enabled) return null;
  return (
    <Section
      title="Webhooks"
      description="Where alerts go while nobody is watching."
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          New webhook
        </Button>
      }
    >
      <QueryState query={webhooks}>
        {(rows) => (
          <DataTable
            label="Webhooks"
            rows={rows}
            columns={COLUMNS}
            rowId={({ id }) => id}
            onOpen={({ id }) => setOpenId(id)}
            openId={open?.id}
            empty={
              <EmptyState title="No webhooks" className="py-6">
                Add one to hear in Slack, or in a program of your own, when a call crosses to a dearer lane or
                an agent stalls.
              </EmptyState>
            }
          />
        )}
      </QueryState>
      {isAdding && <WebhookDialog onClose={() => setAdding(false)} />}
      {open && <WebhookPanel key={open.id} webhook={open} onClose={() => setOpenId(null)} />}
    </Section>
  );
}
