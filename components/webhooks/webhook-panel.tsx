"use client";

import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { ALERT_KINDS, ALERT_LOOKS } from "@/common/alerts";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/components/ui/format";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { UserText } from "@/components/ui/text";
import { WebhookDialog } from "./webhook-dialog";
import { type Delivery, DeliveryStatus, FORMATS, TestButton, type Webhook } from "./webhook-parts";

const COLUMNS: Column<Delivery>[] = [
  {
    id: "message",
    header: "Message",
    cell: ({ message, failure, attempts, dueAt }) => (
      <>
        <UserText>{message}</UserText>
        {failure && (
          <p className="text-muted text-xs">
            {failure} {plural(attempts, "attempt")}
            {dueAt && (
              <>
                ; the next is <RelativeTime at={dueAt} />
              </>
            )}
            .
          </p>
        )}
      </>
    ),
  },
  { id: "state", header: "State", width: "w-28", cell: (delivery) => <DeliveryStatus {...delivery} /> },
  { id: "at", header: "Raised", width: "w-24", hideBelow: "sm", cell: ({ at }) => <RelativeTime at={at} /> },
];

export function WebhookPanel({ webhook, onClose }: { webhook: Webhook; onClose: () => void }) {
  const { id, name, origin, format, kinds } = webhook;
  const { webhooks } = useTRPC();
  const log = useInfiniteQuery(
    webhooks.deliveries.infiniteQueryOptions({ id }, { getNextPageParam: (page) => page.nextCursor }),
  );
  const remove = useMutation(webhooks.remove.mutationOptions());
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const close = () => setDialog(undefined);
  const taken =
    kinds.length === ALERT_KINDS.length
      ? "Every alert"
      : kinds.map((kind) => ALERT_LOOKS[kind].title).join(", ");
  const footer = (
    <>
      <Button icon={Trash2} onClick={() => setDialog("remove")}>
        Remove
      </Button>
      <Button icon={Pencil} onClick={() => setDialog("edit")}>
        Edit
      </Button>
      <TestButton id={id} />
    </>
  );
  return (
    <SidePanel
      wide
      title={<UserText>{name}</UserText>}
      description={`${taken}, as ${FORMATS[format].label}, to ${origin}/…`}
      footer={footer}
      onClose={onClose}
    >
      <Section title="Deliveries" description="Of the last 30 days.">
        <QueryState query={log}>
          {({ pages }) => (
            <DataTable
              label="Deliveries"
              rows={pages.flatMap((page) => page.items)}
              columns={COLUMNS}
              rowId={(delivery) => delivery.id}
              more={log}
              empty={<EmptyState title="Nothing has been sent" className="py-6" />}
            />
          )}
        </QueryState>
      </Section>
      {dialog === "edit" && <WebhookDialog webhook={webhook} onClose={close} />}
      {dialog === "remove" && (
        <FormDialog
          danger
          title="Remove this webhook?"
          description="Its log goes with it, and so do the alerts that have not arrived yet."
          submitLabel="Remove webhook"
          onClose={close}
          onSubmit={() => remove.mutateAsync({ id }).then(onClose)}
        />
      )}
    </SidePanel>
  );
}
