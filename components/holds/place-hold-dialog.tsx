"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { describeTarget } from "@/common/holds";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { HoldImpact } from "./hold-impact";
import { type HoldTarget, isComplete, TargetFields } from "./target-fields";

const MODES = [
  { value: "stop", label: "Stop" },
  { value: "drain", label: "Drain" },
] as const;

const MODE_HINTS = {
  stop: "Cuts running calls and refuses new ones.",
  drain: "Refuses new claims. Calls go on.",
};

const EXPIRIES_S = {
  "After 15 minutes": 900,
  "After 1 hour": 3600,
  "After 8 hours": 28_800,
  "After 1 day": 86_400,
};

/** So that stopping an agent from a phone needs no typing. */
const USUAL_REASON = "Paused for a closer look";

type PlaceHoldDialogProps = {
  /** Leave it out to let the person choose. */
  target?: HoldTarget;
  onClose: () => void;
};

/** Shown for as long as it is mounted. */
export function PlaceHoldDialog({ target: preset, onClose }: PlaceHoldDialogProps) {
  const place = useMutation(useTRPC().holds.place.mutationOptions());
  const [target, setTarget] = useState<HoldTarget>(preset ?? { scope: "fleet" });
  const [mode, setMode] = useState<keyof typeof MODE_HINTS>("stop");
  const [reason, setReason] = useState("");
  const [forS, setForS] = useState("");

  async function submit() {
    const hold = await place.mutateAsync({
      ...target,
      mode,
      reason: reason.trim() || USUAL_REASON,
      forS: forS ? Number(forS) : undefined,
    });
    toast(`Placed a hold on ${describeTarget(hold)}.`);
    onClose();
  }

  return (
    <FormDialog
      title={preset ? `Hold ${describeTarget(preset)}` : "Place a hold"}
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Place hold"
      submitDisabled={!isComplete(target)}
      needs="holds:manage"
      danger
    >
      {!preset && <TargetFields target={target} onChange={setTarget} />}
      <Field label="Reason" hint="People and the held agents see it.">
        <Input
          placeholder={USUAL_REASON}
          maxLength={500}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Mode" hint={MODE_HINTS[mode]}>
          <Segmented value={mode} onChange={setMode} options={MODES} className="w-full" />
        </Field>
        <Field label="Ends">
          <Select value={forS} onChange={(event) => setForS(event.target.value)}>
            <option value="">When released</option>
            {Object.entries(EXPIRIES_S).map(([label, seconds]) => (
              <option key={label} value={seconds}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {isComplete(target) && <HoldImpact target={target} mode={mode} />}
    </FormDialog>
  );
}
