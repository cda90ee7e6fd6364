"use client";

import { useState } from "react";
import { modelFields } from "@/common/registry/fields";
import { PRESETS } from "@/common/registry/presets";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { useEditing } from "./editing";
import { ModelForm } from "./model-form";
import type { Model, Provider } from "./types";
import { useDraft } from "./use-draft";

type ModelDialogProps = { model?: Model; providers: Provider[]; onClose: () => void };

/** Edits `model`, or adds one. */
export function ModelDialog({ model, providers, onClose }: ModelDialogProps) {
  const { save } = useEditing();
  const draft = useDraft(model ?? { status: "active" }, modelFields.shape);
  const names = [...new Set([...providers.map(({ name }) => name), ...PRESETS.keys()])];
  const [provider, setProvider] = useState(names[0]);
  const [name, setName] = useState("");
  const id = model?.id ?? `${provider}:${name.trim()}`;

  const submit = () =>
    draft.submit(async ({ set, seen }) => {
      if (await save({ models: [{ id, set, seen: model ? seen : null }] }, `Saved ${id}.`)) onClose();
    });

  return (
    <FormDialog
      wide
      title={model ? `Edit ${id}` : "Add a model"}
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      {!model && (
        <div className="grid gap-x-3 gap-y-4 sm:grid-cols-4">
          <Field label="Provider">
            <Select value={provider} onChange={(event) => setProvider(event.target.value)}>
              {names.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
          <Field label="Name" className="sm:col-span-3">
            <Input
              required
              placeholder="Exactly as the provider spells it"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          </Field>
        </div>
      )}
      <ModelForm draft={draft} />
    </FormDialog>
  );
}
