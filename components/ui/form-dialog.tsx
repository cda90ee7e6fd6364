"use client";

import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import type { Permission } from "@/common/permissions";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog, type DialogProps } from "./dialog";

type FormDialogProps = DialogProps & {
  /** Usually `form.handleSubmit(async (values) => { await save.mutateAsync(values); onClose(); })`. */
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => unknown;
  submitLabel: ReactNode;
  submitDisabled?: boolean;
  danger?: boolean;
  needs?: Permission;
};

/** A dialog around a form, or a confirmation. It is pending while `onSubmit` runs and shows what that throws; it never closes itself. */
export function FormDialog(props: FormDialogProps) {
  const { onSubmit, submitLabel, submitDisabled, danger, needs, children, ...dialog } = props;
  const formId = useId();
  const [pending, setPending] = useState(false);
  const [failure, setFailure] = useState<string>();
  if (dialog.open === false && failure) setFailure(undefined);

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    // React carries events through portals, to any form that opened this one.
    event.stopPropagation();
    setPending(true);
    setFailure(undefined);
    try {
      await onSubmit(event);
    } catch (error) {
      setFailure(error instanceof Error ? error.message : String(error));
    } finally {
      setPending(false);
    }
  }

  const footer = (
    <>
      {failure && (
        <Callout tone="danger" className="mb-1 max-h-40 w-full overflow-y-auto whitespace-pre-line">
          {failure}
        </Callout>
      )}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        type="submit"
        form={formId}
        variant={danger ? "danger" : "primary"}
        pending={pending}
        disabled={submitDisabled}
        needs={needs}
      >
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <form id={formId} onSubmit={submit} className="flex flex-col gap-4">
        {children}
      </form>
    </Dialog>
  );
}
