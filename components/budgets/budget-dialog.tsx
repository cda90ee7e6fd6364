"use client";

import { useMutation } from "@tanstack/react-query";
import { useExpected } from "@/components/projects/use-expected";
import { useTRPC } from "@/components/shell/trpc";
import { FormDialog } from "@/components/ui/form-dialog";
import { BudgetFields } from "./budget-fields";
import { describeLimit } from "./budget-look";
import { type Limit, limitOf, useBudgetDraft } from "./use-budget-draft";

type BudgetDialogProps = { project: string | undefined; current: Limit; onClose: () => void };

/** Changes a project's budget or, without `project`, the fleet's. */
export function BudgetDialog({ project, current, onClose }: BudgetDialogProps) {
  const draft = useBudgetDraft(current);
  const { expected, onError } = useExpected(limitOf(current));
  const set = useMutation(useTRPC().budgets.set.mutationOptions({ onError }));

  async function submit() {
    await set.mutateAsync({ project, budget: draft.budget, expected });
    onClose();
  }

  return (
    <FormDialog
      title={project ? `Budget of ${project}` : "Fleet budget"}
      description={`It is ${describeLimit(current).toLowerCase()} now. What its period has already spent counts.`}
      onClose={onClose}
      onSubmit={submit}
      submitLabel="Save budget"
      submitDisabled={!draft.isComplete}
      needs="ceilings:tighten"
    >
      <BudgetFields draft={draft} project={project} />
    </FormDialog>
  );
}
