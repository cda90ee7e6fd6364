"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isDearer, type Lane } from "@/common/lanes";
import { BudgetFields } from "@/components/budgets/budget-fields";
import { describeLimit } from "@/components/budgets/budget-look";
import { useBudgetDraft } from "@/components/budgets/use-budget-draft";
import { useTRPC } from "@/components/shell/trpc";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { LanePicker } from "@/components/ui/lane";
import { QueryState, Skeleton } from "@/components/ui/query-state";
import { CEILING_MEANINGS } from "./ceiling-meanings";
import { CeilingPreview } from "./ceiling-preview";
import { useExpected } from "./use-expected";
import { WhatIf } from "./what-if";

type CeilingDialogProps = {
  project: string | undefined;
  current: Lane;
  proposed?: Lane;
  onClose: () => void;
};

/** Changes a project's ceiling or, without `project`, the fleet's. */
export function CeilingDialog({ project, current, proposed, onClose }: CeilingDialogProps) {
  const trpc = useTRPC();
  const [ceiling, setCeiling] = useState(proposed ?? current);
  const { expected, onError } = useExpected(current);
  const setProject = useMutation(trpc.projects.set.mutationOptions({ onError }));
  const setFleet = useMutation(trpc.projects.setFleetCeiling.mutationOptions({ onError }));
  const isChanged = ceiling !== current;
  const isRaised = isDearer(ceiling, current);
  const preview = useQuery(
    trpc.routing.previewCeiling.queryOptions(isChanged ? { project, ceiling } : skipToken),
  );
  const draft = useBudgetDraft(null);
  const projects = useQuery(trpc.projects.list.queryOptions()).data?.projects;
  const fleet = useQuery(trpc.budgets.fleet.queryOptions(project ? skipToken : undefined)).data;
  const standing = (project ? projects?.find(({ name }) => name === project) : fleet)?.budget;
  const opensPaid = isRaised && ceiling === "paid";
  const asksForBudget = opensPaid && standing === null;

  async function submit() {
    const funding = asksForBudget ? { budget: draft.budget, expectedBudget: null } : {};
    if (project) await setProject.mutateAsync({ name: project, ceiling, expected, ...funding });
    else await setFleet.mutateAsync({ ceiling, expected, ...funding });
    onClose();
  }

  return (
    <FormDialog
      title={project ? `Ceiling of ${project}` : "Fleet ceiling"}
      description={`It is ${current} now. A change applies at once.`}
      onClose={onClose}
      onSubmit={submit}
      submitLabel={isChanged ? `${isRaised ? "Raise" : "Lower"} to ${ceiling}` : "Save"}
      // Nobody allows more spending without having seen its effect.
      submitDisabled={!isChanged || (isRaised && !preview.data) || (opensPaid && standing === undefined)}
      needs={isRaised ? "policy:manage" : "ceilings:tighten"}
    >
      <Field label="Ceiling" hint={CEILING_MEANINGS[ceiling]}>
        <LanePicker value={ceiling} onChange={setCeiling} className="w-full" />
      </Field>
      {isChanged && !isRaised && <WhatIf project={project} ceiling={ceiling} />}
      {isChanged && (
        <QueryState query={preview} skeleton={<Skeleton className="h-24" />}>
          {(moves) => <CeilingPreview moves={moves} />}
        </QueryState>
      )}
      {asksForBudget && <BudgetFields draft={draft} project={project} />}
      {opensPaid && standing && (
        <p className="text-muted">Its budget of {describeLimit(standing)} applies.</p>
      )}
    </FormDialog>
  );
}
