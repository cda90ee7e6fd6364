"use client";

import { useMutation } from "@tanstack/react-query";
import { CallDetails } from "@/components/calls/call-details";
import { useTRPC } from "@/components/shell/trpc";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatUsd } from "@/components/ui/format";
import type { Model } from "./types";

export function TestModelDialog({ model, onClose }: { model: Model; onClose: () => void }) {
  const test = useMutation(useTRPC().calls.testModel.mutationOptions());
  const { id, effectiveLane, priceIn, priceOut } = model;
  const isPaid = effectiveLane === "paid";
  const dialog = { title: `Test ${id}`, onClose };

  if (test.data)
    return (
      <Dialog {...dialog} footer={<Button onClick={onClose}>Done</Button>}>
        <Callout tone={test.data.problem ? "warn" : "ok"}>
          {test.data.problem ?? "The model answered."}
        </Callout>
        <CallDetails id={test.data.callId} />
      </Dialog>
    );
  return (
    <FormDialog
      {...dialog}
      description="Sends one real request of two words, for at most 16 tokens. The fleet's ceiling, holds and budgets apply, and the call is recorded."
      submitLabel={isPaid ? "Send and pay" : "Send"}
      needs="policy:manage"
      onSubmit={() => test.mutateAsync({ id, maxLane: effectiveLane })}
    >
      {isPaid ? (
        <Callout tone="warn" title="This will cost money">
          {priceIn && priceOut
            ? `The model is paid: ${formatUsd(priceIn)} a million tokens in, and ${formatUsd(priceOut)} out.`
            : "The model counts as paid, and its price is unknown."}
        </Callout>
      ) : (
        <Callout>The model is in the {effectiveLane} lane, so this costs nothing.</Callout>
      )}
    </FormDialog>
  );
}
