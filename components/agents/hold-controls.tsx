"use client";

import { CirclePause } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { describeTarget } from "@/common/holds";
import { PlaceHoldDialog } from "@/components/holds/place-hold-dialog";
import { ReleaseButton } from "@/components/holds/release-button";
import type { HoldTarget } from "@/components/holds/target-fields";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { UserText } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";

export function HoldButton({ target, ...look }: { target: HoldTarget } & ComponentProps<typeof Button>) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...look} icon={CirclePause} needs="holds:manage" onClick={() => setOpen(true)}>
        Hold
      </Button>
      {isOpen && <PlaceHoldDialog target={target} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The holds that bind an agent or a task, each with its Release. */
export function BindingHolds({ holds }: Pick<Outputs["agents"]["get"], "holds">) {
  return holds.map((hold) => (
    <Callout
      key={hold.id}
      tone="warn"
      icon={CirclePause}
      title={
        <UserText>{`${hold.placedBy} ${hold.mode === "drain" ? "is draining" : "holds"} ${hold.taskId ? "this task" : describeTarget(hold)}`}</UserText>
      }
      action={<ReleaseButton id={hold.id} />}
    >
      <UserText>{hold.reason}</UserText>
    </Callout>
  ));
}
