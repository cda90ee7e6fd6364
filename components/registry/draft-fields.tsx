"use client";

import type { ComponentProps, ReactNode } from "react";
import { describeValue, fieldLabel } from "@/common/registry/changes";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Draft } from "./use-draft";

type DraftFieldProps = { draft: Draft; field: string; label?: string; hint?: ReactNode; className?: string };

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Labels a control, and says so when someone else changes the same field meanwhile. */
export function DraftField({
  draft,
  field,
  label,
  hint,
  ...props
}: DraftFieldProps & { children: ReactNode }) {
  const theirs = draft.theirs(field);
  const warning = theirs !== undefined && (
    <span className="text-warn">Someone has just changed this to {describeValue(theirs)}.</span>
  );
  return (
    <Field
      {...props}
      label={label ?? sentenceCase(fieldLabel(field))}
      hint={warning || hint}
      error={draft.error(field)}
    />
  );
}

type DraftInputProps = DraftFieldProps & ComponentProps<"input"> & { restsOn?: string[] };

export function DraftInput({ draft, field, label, hint, className, restsOn, ...input }: DraftInputProps) {
  return (
    <DraftField {...{ draft, field, label, hint, className }}>
      <Input
        autoComplete="off"
        spellCheck={false}
        {...input}
        value={String(draft.value(field) ?? "")}
        onChange={(event) => draft.change(field, event.target.value, restsOn)}
      />
    </DraftField>
  );
}

/** Short fields side by side under a heading. */
export function FieldGroup({ title, children }: { title: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0 border-t">
      <legend className="pr-2 text-muted text-xs">{title}</legend>
      <div className="mt-2 grid grid-cols-2 gap-x-3 gap-y-4 sm:grid-cols-4">{children}</div>
    </fieldset>
  );
}
