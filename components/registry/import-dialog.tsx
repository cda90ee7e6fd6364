"use client";

import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { type ChangeEvent, useState } from "react";
import { toast } from "sonner";
import { describeLaneCounts } from "@/common/registry/changes";
import { readFileText } from "@/common/registry/file-text";
import type { Answers } from "@/common/registry/litellm";
import { MAX_FILE_BYTES } from "@/common/registry/patch";
import { useTRPC } from "@/components/shell/trpc";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/components/ui/format";
import { Skeleton } from "@/components/ui/query-state";
import { Truncate } from "@/components/ui/text";
import type { Outputs } from "@/server/api/trpc/router";
import { ChangeList } from "./change-list";
import { Gains } from "./gains";
import { LiteLlmReview } from "./litellm-review";
import { Reconfirm } from "./reconfirm";

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const { registry } = useTRPC();
  const preview = useMutation(registry.previewImport.mutationOptions());
  const apply = useMutation(registry.applyImport.mutationOptions());
  const [fileName, setFileName] = useState<string>();
  // Stays on screen while the same file is previewed again.
  const [plan, setPlan] = useState<Outputs["registry"]["previewImport"]>();
  const [input, setInput] = useState<Answers & { text: string; reconfirm?: boolean }>({ text: "" });

  function show(file: typeof input) {
    setInput(file);
    preview.mutate(file, { onSettled: setPlan });
  }

  const read = useMutation({
    // One byte past the limit is enough for the server to refuse it.
    mutationFn: (file: File) =>
      file
        .slice(0, MAX_FILE_BYTES + 1)
        .arrayBuffer()
        .then(readFileText),
    onSuccess: (text) => show({ text }),
  });
  const error = read.error ?? preview.error;

  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (!file) return;
    setFileName(file.name);
    setPlan(undefined);
    read.mutate(file);
    // So that the same file can be chosen again once it is mended.
    target.value = "";
  }

  async function submit() {
    const { lanes } = await apply.mutateAsync(
      { ...input, digest: plan?.digest },
      { onError: () => show(input) },
    );
    toast(`Imported. The registry has ${describeLaneCounts(lanes)}.`);
    onClose();
  }

  return (
    <FormDialog
      wide
      title="Import a registry file"
      description="Nothing is removed, and a field that the file leaves out keeps its value."
      onClose={onClose}
      onSubmit={submit}
      submitLabel={plan?.changes.length ? `Apply ${plural(plan.changes.length, "change")}` : "Apply"}
      submitDisabled={!preview.isSuccess || !plan?.changes.length}
      needs="policy:manage"
    >
      <label className="relative flex items-center justify-center gap-2 rounded-lg border border-line-strong border-dashed px-4 py-5 outline-accent hover:bg-subtle has-focus-visible:outline-2">
        <FileUp className="text-muted" />
        <Truncate>{fileName ?? "Choose or drop a registry file, or LiteLLM's config.yaml"}</Truncate>
        <input
          type="file"
          aria-label="Registry file"
          accept=".yaml,.yml,.json"
          onChange={choose}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </label>
      {preview.isPending && !plan && <Skeleton className="h-24" />}
      {error && (
        <Callout tone="danger" className="whitespace-pre-line">
          {error.message}
        </Callout>
      )}
      {plan && (
        <>
          <Callout title={describeLaneCounts(plan.lanes)}>
            {plan.changes.length > 0 ? "The whole registry after this import." : "This file changes nothing."}
          </Callout>
          <Reconfirm
            models={plan.moved}
            checked={input.reconfirm ?? false}
            onChange={(reconfirm) => show({ ...input, reconfirm })}
          />
          {plan.review && (
            <LiteLlmReview
              review={plan.review}
              answers={input}
              onChange={(answers) => show({ ...input, ...answers })}
            />
          )}
          <Gains gains={plan.gains} />
          {plan.changes.length > 0 && <ChangeList changes={plan.changes} />}
        </>
      )}
    </FormDialog>
  );
}
