"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Lane } from "@/common/lanes";
import { BudgetFields } from "@/components/budgets/budget-fields";
import { useBudgetDraft } from "@/components/budgets/use-budget-draft";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { LanePicker } from "@/components/ui/lane";
import { CEILING_MEANINGS } from "./ceiling-meanings";

export function CreateProjectDialog({
  onCreated,
  onClose,
}: {
  onCreated: (name: string) => void;
  onClose: () => void;
}) {
  const create = useMutation(useTRPC().projects.set.mutationOptions());
  const [name, setName] = useState("");
  const [ceiling, setCeiling] = useState<Lane>("free");
  const draft = useBudgetDraft(null);
  const isPaid = ceiling === "paid";

  async function submit() {
    const budget = isPaid ? draft.budget : undefined;
    onCreated((await create.mutateAsync({ name, ceiling, budget, expected: null })).name);
    onClose();
  }

  return (
    <FormDialog
      title="New project"
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Create project"
      needs="policy:manage"
    >
      <Field label="Name" hint="It cannot be changed later.">
        <Input required maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label="Ceiling" hint={CEILING_MEANINGS[ceiling]}>
        <LanePicker value={ceiling} onChange={setCeiling} className="w-full" />
      </Field>
      {isPaid && <BudgetFields draft={draft} />}
    </FormDialog>
  );
}
