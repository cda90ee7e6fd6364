"use client";

import { useState } from "react";
import { EXECUTION_CLASSES, type Hint, LEVELS } from "@/common/hints/hint";
import { sentenceCase } from "@/components/registry/draft-fields";
import { useEditing } from "@/components/registry/editing";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/components/ui/format";
import { Input, Select } from "@/components/ui/input";
import type { Executor, Hinted, Kind } from "./types";

/** No executor's name can be this. */
const MIXED = "(mixed)";

const worded = (values: readonly string[]) => values.map((value) => [value, sentenceCase(value)]);

function choices(executors: Executor[]): { field: keyof Hint; label: string; options: string[][] }[] {
  return [
    {
      field: "preferredExecutor",
      label: "Preferred executor",
      options: executors.map(({ name }) => [name, name]),
    },
    { field: "executionClass", label: "Class", options: worded(EXECUTION_CLASSES) },
    { field: "risk", label: "Risk", options: worded(LEVELS) },
    { field: "costHint", label: "Cost", options: worded(LEVELS) },
    {
      field: "concurrencySafe",
      label: "In parallel",
      options: [
        ["true", "Safe"],
        ["false", "Unsafe"],
      ],
    },
  ];
}

type HintDialogProps = { kind: Kind; executors: Executor[]; onSaved: () => void; onClose: () => void } & {
  /** As they were when it opened. With none, it adds a tool. */
  rows: Hinted[];
};

export function HintDialog({ kind, rows, executors, onSaved, onClose }: HintDialogProps) {
  const { save, saveInline } = useEditing();
  const [name, setName] = useState("");
  const [picked, setPicked] = useState<Partial<Record<keyof Hint, string>>>({});
  const subject = rows.length > 1 ? plural(rows.length, kind) : (rows[0]?.id ?? name);
  const fields = choices(executors);

  function shared(field: keyof Hint): string {
    const [value = "", other] = new Set(rows.map((row) => String(row[field] ?? "")));
    return other === undefined ? value : MIXED;
  }

  async function submit() {
    const touched = fields.map(({ field }) => field).filter((field) => (picked[field] ?? MIXED) !== MIXED);
    const set = Object.fromEntries(touched.map((field) => [field, picked[field] || null]));
    const seen = (row: Hinted) =>
      row.isStored === false ? null : Object.fromEntries(touched.map((field) => [field, row[field]]));
    const entries =
      rows.length > 0
        ? rows.map((row) => ({ id: row.id, set, seen: seen(row) }))
        : [{ id: name, set, seen: null }];
    if (await save({ [`${kind}s`]: entries }, `Saved ${subject}.`)) onSaved();
  }

  async function remove() {
    if (await saveInline({ tools: rows.map(({ id }) => ({ id, set: null })) }, `Removed ${subject}.`))
      onSaved();
  }

  return (
    <FormDialog
      title={rows.length > 0 ? `Hint for ${subject}` : "Add a tool"}
      description="No hint is better than a wrong one. Without a preferred executor, the one that takes the class is advised."
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      {rows.length === 0 && (
        <Field label="Name" hint="Write NAME@SERVER for one MCP server's tool alone.">
          <Input required autoComplete="off" value={name} onChange={({ target }) => setName(target.value)} />
        </Field>
      )}
      <div className="grid grid-cols-2 gap-x-3 gap-y-4">
        {fields.map(({ field, label, options }) => (
          <Field
            key={field}
            label={label}
            className="first:col-span-2"
            hint={options.length === 0 && "Add one under Executors first."}
          >
            <Select
              value={picked[field] ?? shared(field)}
              onChange={({ target }) => setPicked({ ...picked, [field]: target.value })}
            >
              {shared(field) === MIXED && <option value={MIXED}>Keep each as it is</option>}
              <option value="">None</option>
              {options.map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </Select>
          </Field>
        ))}
      </div>
      {rows.some(({ isStored }) => isStored) && (
        <Button className="self-start" onClick={remove}>
          Remove {rows.length > 1 ? "these hints" : "this hint"}
        </Button>
      )}
    </FormDialog>
  );
}
