"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useExpected } from "@/components/projects/use-expected";
import { useTRPC } from "@/components/shell/trpc";
import { Combobox } from "@/components/ui/combobox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";

export function TimeZoneDialog({ current, onClose }: { current: string; onClose: () => void }) {
  const [timeZone, setTimeZone] = useState(current);
  const { expected, onError } = useExpected(current);
  const set = useMutation(useTRPC().budgets.setTimeZone.mutationOptions({ onError }));
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set([own, current, "UTC", ...Intl.supportedValuesOf("timeZone")]);

  async function submit() {
    await set.mutateAsync({ timeZone, expected });
    onClose();
  }

  return (
    <FormDialog
      title="Fleet time zone"
      description="Every budget's days and months begin at midnight there."
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Save time zone"
      needs="policy:manage"
    >
      <Field
        label="Time zone"
        hint="Past spend stays in its day. If it is already tomorrow there, daily budgets start afresh now."
      >
        <Combobox
          value={timeZone}
          onChange={setTimeZone}
          placeholder="Choose a time zone"
          options={Array.from(zones, (value) => ({
            value,
            label: value.replaceAll("_", " "),
            detail: value === own && "Yours",
          }))}
        />
      </Field>
    </FormDialog>
  );
}
