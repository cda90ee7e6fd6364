"use client";

import { useMutation } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useState } from "react";
import { toast } from "sonner";
import type { PatchInput } from "@/common/registry/patch";
import { useTRPC } from "@/components/shell/trpc";
import { FormDialog } from "@/components/ui/form-dialog";
import { ChangeList } from "./change-list";
import { Gains } from "./gains";
import type { Preview } from "./types";
import { undoPatch } from "./undo-patch";

interface Editing {
  /** Rejects with the server's refusal. False when the person saw the effect and thought better of it. `done` is the toast. */
  save(patch: PatchInput, done?: string): Promise<boolean>;
  /** For an edit without a form: a refusal becomes a toast. */
  saveInline(patch: PatchInput, done: string): Promise<boolean>;
}

const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  const editing = use(EditingContext);
  if (!editing) throw new Error("useEditing needs an EditingProvider.");
  return editing;
}

/** Every edit on the page goes through here, so none that allows more spending is saved unseen. */
export function EditingProvider({ children }: { children: ReactNode }) {
  const { registry } = useTRPC();
  const shownByCaller = { onError() {} };
  const previewEdit = useMutation(registry.previewEdit.mutationOptions(shownByCaller));
  const edit = useMutation(registry.edit.mutationOptions(shownByCaller));
  const [review, setReview] = useState<{ preview: Preview; answer: (yes: boolean) => void }>();

  async function save(patch: PatchInput, done?: string) {
    const preview = await previewEdit.mutateAsync(patch);
    if (preview.gains.length > 0) {
      const agreed = await new Promise<boolean>((answer) => setReview({ preview, answer }));
      setReview(undefined);
      if (!agreed) return false;
    }
    const { changes } = await edit.mutateAsync({ ...patch, digest: preview.digest });
    if (!done) return true;
    const undo = undoPatch(changes);
    toast(changes.length > 0 ? done : "Nothing was changed.", {
      action: undo && { label: "Undo", onClick: () => void saveInline(undo, "Undone.") },
    });
    return true;
  }

  function saveInline(patch: PatchInput, done: string) {
    return save(patch, done).catch((error: Error) => {
      toast.error(error.message);
      return false;
    });
  }

  return (
    <EditingContext value={{ save, saveInline }}>
      {children}
      {review && (
        <FormDialog
          wide
          title="This lets projects use more"
          description="Nothing has been saved yet."
          submitLabel="Save and allow"
          onSubmit={() => review.answer(true)}
          onClose={() => review.answer(false)}
        >
          <Gains gains={review.preview.gains} />
          <ChangeList changes={review.preview.changes} />
        </FormDialog>
      )}
    </EditingContext>
  );
}
