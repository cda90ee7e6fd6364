"use client";

import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/components/shell/trpc";
import { StatusDot } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { Outputs } from "@/server/api/trpc/router";

export type Webhook = Outputs["webhooks"]["list"][number];
export type Delivery = NonNullable<Webhook["latest"]>;

export const FORMATS = {
  slack: {
    label: "Slack",
    hint: "For an incoming webhook of Slack, or of a service that takes the same messages.",
  },
  json: { label: "JSON", hint: "For a receiver of your own." },
};

export function DeliveryStatus({ state, failure }: Delivery) {
  if (state === "delivered") return <StatusDot tone="ok">Delivered</StatusDot>;
  if (state === "failed") return <StatusDot tone="danger">Failed</StatusDot>;
  return failure ? <StatusDot tone="warn">Retrying</StatusDot> : <StatusDot>Queued</StatusDot>;
}

export function TestButton({ id, size }: { id: string; size?: "sm" }) {
  const test = useMutation(
    useTRPC().webhooks.test.mutationOptions({
      onSuccess: ({ failure }) =>
        failure
          ? toast.error("The test did not arrive.", { description: failure })
          : toast("The test arrived."),
    }),
  );
  return (
    <Button size={size} icon={Send} pending={test.isPending} onClick={() => test.mutate({ id })}>
      Test
    </Button>
  );
}
