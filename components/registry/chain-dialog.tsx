"use client";

import { useState } from "react";
import { chainFields, DEFAULT_CHAIN_SETTINGS } from "@/common/registry/fields";
import type { Value } from "@/common/registry/patch";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { ChainOrder } from "./chain-order";
import { DraftField, DraftInput, FieldGroup } from "./draft-fields";
import { useEditing } from "./editing";
import { ModelPicker } from "./model-picker";
import type { Chain, Model } from "./types";
import { useDraft } from "./use-draft";

const DELIVERIES = [
  { value: "stream", label: "Stream" },
  { value: "whole", label: "Whole" },
];

const listOf = (value: Value) => (Array.isArray(value) ? value : []);

type ChainDialogProps = { chain?: Chain; models: ReadonlyMap<string, Model>; onClose: () => void };

/** Edits `chain`, or creates one. */
export function ChainDialog({ chain, models, onClose }: ChainDialogProps) {
  const { save } = useEditing();
  const draft = useDraft(chain ?? DEFAULT_CHAIN_SETTINGS, chainFields.shape);
  const [name, setName] = useState(chain?.name ?? "");
  const [aliases, setAliases] = useState<string>();
  const ids = listOf(draft.value("models"));

  const submit = () =>
    draft.submit(async ({ set, seen }) => {
      if (await save({ chains: [{ id: name, set, seen: chain ? seen : null }] }, `Saved ${name}.`)) onClose();
    });

  return (
    <FormDialog
      wide
      title={chain ? `Edit ${name}` : "Create a chain"}
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      {!chain && (
        <Field label="Name" hint="What a call gives as its model.">
          <Input
            required
            placeholder="coder"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
      )}
      <DraftField draft={draft} field="models" label="Models, in the order of trying">
        {ids.length > 0 && (
          <Card>
            <ChainOrder ids={ids} models={models} onChange={(ids) => draft.change("models", ids)} />
          </Card>
        )}
        <ModelPicker
          placeholder="Add a model"
          value={null}
          except={ids}
          onChange={(id) => draft.change("models", [...ids, id])}
        />
      </DraftField>
      <DraftField
        draft={draft}
        field="aliases"
        hint="Other names that reach this chain, separated by commas. A * stands for any text."
      >
        <Input
          placeholder="claude-*haiku*"
          spellCheck={false}
          value={aliases ?? listOf(draft.value("aliases")).join(", ")}
          onChange={({ target }) => {
            setAliases(target.value);
            draft.change("aliases", target.value.split(/[\s,]+/).filter(Boolean));
          }}
        />
      </DraftField>
      <FieldGroup title="When a model fails">
        <DraftField draft={draft} field="delivery" hint="Whole survives a cut in mid-answer.">
          <Segmented
            className="w-full"
            options={DELIVERIES}
            value={String(draft.value("delivery"))}
            onChange={(value) => draft.change("delivery", value)}
          />
        </DraftField>
        <DraftInput
          draft={draft}
          field="retries"
          required
          inputMode="numeric"
          hint="On the same model, before the next."
        />
        <DraftInput
          draft={draft}
          field="maxWaitS"
          required
          inputMode="decimal"
          hint="Seconds of Retry-After to honour."
        />
        <DraftInput
          draft={draft}
          field="cooldownS"
          required
          inputMode="decimal"
          hint="Seconds that it rests; 0 for never."
        />
      </FieldGroup>
    </FormDialog>
  );
}
