"use client";

import { useState } from "react";
import { fieldLabel } from "@/common/registry/changes";
import { modelFields } from "@/common/registry/fields";
import type { Value } from "@/common/registry/patch";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/components/ui/format";
import { Checkbox } from "@/components/ui/input";
import { SelectionBar } from "@/components/ui/selection-bar";
import { FieldGroup } from "./draft-fields";
import { useEditing } from "./editing";
import { ModelForm } from "./model-form";
import type { Model } from "./types";
import { isClash, useDraft } from "./use-draft";

/** What the server has observed is not a form's to clear. */
const OBSERVED = ["suspension", "vanishedOn", "remoteHost"];
const CLEARABLE = Object.entries(modelFields.shape)
  .filter(([field, schema]) => schema.safeParse(null).success && !OBSERVED.includes(field))
  .map(([field]) => field);

type BulkProps = { models: Model[]; onClear: () => void };

function BulkDialog({ models: live, onClear, onClose }: BulkProps & { onClose: () => void }) {
  const { save } = useEditing();
  const draft = useDraft({}, modelFields.shape);
  const [saw, setSaw] = useState<(Record<string, Value> & { id: string })[]>(live);
  const [cleared, setCleared] = useState<string[]>([]);
  const clearable = CLEARABLE.filter(
    (field) => !draft.value(field) && saw.some((model) => model[field] !== null),
  );

  const submit = () =>
    draft.submit(async ({ set: typed, seen }) => {
      // A field that was typed in and emptied again looks untouched, so it must not clear every model's value.
      const filled = Object.entries(typed).filter(([, value]) => value !== null);
      const set = Object.fromEntries([...cleared.map((field) => [field, null]), ...filled]);
      const models = saw.map((model) => ({
        id: model.id,
        set,
        seen: Object.fromEntries(
          [...Object.keys(seen), ...cleared].map((field) => [field, model[field] ?? null]),
        ),
      }));
      try {
        if (await save({ models }, `Changed ${plural(models.length, "model")}.`)) onClear();
      } catch (error) {
        if (isClash(error)) setSaw(live);
        throw error;
      }
    });

  return (
    <FormDialog
      wide
      title={`Edit ${plural(saw.length, "model")}`}
      description="Only the fields that you fill in or clear are changed."
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      <ModelForm draft={draft} />
      {clearable.length > 0 && (
        <FieldGroup title="Clear on every model">
          {clearable.map((field) => (
            <Checkbox
              key={field}
              label={`No ${fieldLabel(field)}`}
              checked={cleared.includes(field)}
              onChange={({ target }) =>
                setCleared(target.checked ? [...cleared, field] : cleared.filter((other) => other !== field))
              }
            />
          ))}
        </FieldGroup>
      )}
    </FormDialog>
  );
}

export function BulkBar(props: BulkProps) {
  const [editing, setEditing] = useState(false);
  return (
    <>
      <SelectionBar
        count={props.models.length}
        noun="model"
        onEdit={() => setEditing(true)}
        onClear={props.onClear}
      />
      {editing && <BulkDialog {...props} onClose={() => setEditing(false)} />}
    </>
  );
}
