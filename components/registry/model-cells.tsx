"use client";

import { useState } from "react";
import { fieldLabel } from "@/common/registry/changes";
import { Input } from "@/components/ui/input";
import { None, Truncate } from "@/components/ui/text";
import { useRefusal } from "@/components/ui/viewer";
import { useEditing } from "./editing";
import type { Model } from "./types";

export const STATUS_LABELS = { active: "Active", deprecated: "Retired", quarantined: "Quarantined" };

/** Unlike a total, a price is shown to its last digit. */
export function Price({ usd }: { usd: string | null }) {
  return usd === null ? <None /> : `$${usd}`;
}

type InlineTextProps = {
  model: Model;
  field: "evidence" | "capability" | "preferredExecutor";
  placeholder?: string;
};

/** A field that is edited where it stands: Enter or leaving it saves, and Escape puts it back. */
export function InlineText({ model, field, placeholder = "—" }: InlineTextProps) {
  const { saveInline } = useEditing();
  const [edit, setEdit] = useState<{ text: string; seen: string | null; saved?: boolean }>();
  const value = model[field];
  if (edit?.saved && value !== edit.seen) setEdit(undefined);
  if (useRefusal("policy:manage")) return value ? <Truncate>{value}</Truncate> : <None />;

  async function save() {
    if (!edit || edit.saved) return;
    const text = edit.text.trim() || null;
    if (text === value) return setEdit(undefined);
    const entry = { id: model.id, set: { [field]: text }, seen: { [field]: edit.seen } };
    const saved = await saveInline({ models: [entry] }, `Saved the ${fieldLabel(field)} of ${model.id}.`);
    setEdit({ ...edit, seen: value, saved });
  }

  return (
    <Input
      aria-label={`The ${fieldLabel(field)} of ${model.id}`}
      placeholder={placeholder}
      title={value ?? undefined}
      value={edit?.text ?? value ?? ""}
      onChange={({ target }) =>
        setEdit({ seen: edit && !edit.saved ? edit.seen : value, text: target.value })
      }
      onBlur={save}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Enter") currentTarget.blur();
        if (key === "Escape") setEdit(undefined);
      }}
      className="-mx-1.5 -my-1 h-7 truncate border-transparent bg-transparent px-1.5 shadow-none hover:border-line-strong focus:bg-surface"
    />
  );
}
