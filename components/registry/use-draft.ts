import { isTRPCClientError } from "@trpc/client";
import { useState } from "react";
import type { z } from "zod";
import type { Value } from "@/common/registry/patch";

type Values = Record<string, Value>;

export type Draft = ReturnType<typeof useDraft>;

const same = (a: Value | undefined, b: Value | undefined) => String(a ?? "") === String(b ?? "");

export function isClash(error: unknown): error is Error {
  return isTRPCClientError(error) && error.data?.code === "CONFLICT";
}

/**
 * A form's unsaved typing, over an entry that stays live: untouched fields follow other people's edits, and only
 * touched ones are sent, each with the value that it had when it was first touched.
 */
export function useDraft(live: Values, schemas: Record<string, z.ZodType>) {
  const [typed, setTyped] = useState<Values>({});
  const [saw, setSaw] = useState<Values>({});
  const [showErrors, setShowErrors] = useState(false);

  const set = Object.fromEntries(
    Object.entries(typed).map(([field, value]) => [field, value === "" ? null : value]),
  );
  const errorOf = (field: string) =>
    field in set ? schemas[field]?.safeParse(set[field]).error?.issues[0]?.message : undefined;
  const liveValues = (fields: string[]) =>
    Object.fromEntries(fields.map((field) => [field, live[field] ?? null]));
  /** Notes fields whose change by someone else would make this edit wrong. */
  const restOn = (fields: string[]) => setSaw((saw) => ({ ...liveValues(fields), ...saw }));

  return {
    restOn,
    value: (field: string) => (field in typed ? typed[field] : live[field]) ?? null,
    error: (field: string) => (showErrors ? errorOf(field) : undefined),
    /** The value that someone else has saved since this field was touched. */
    theirs: (field: string) => (field in saw && !same(saw[field], live[field]) ? live[field] : undefined),

    change(field: string, value: Value, restsOn: string[] = []) {
      setTyped((typed) => ({ ...typed, [field]: value }));
      restOn([field, ...restsOn]);
    },

    /** After a clash, the next submit is the person's decision to replace what they have now been told of. */
    async submit(save: (edit: { set: Values; seen: Values }) => Promise<unknown>) {
      setShowErrors(true);
      const invalid = Object.keys(set).map(errorOf).find(Boolean);
      if (invalid) throw new Error(invalid);
      try {
        await save({ set, seen: saw });
      } catch (error) {
        const isNew = !("id" in live || "name" in live);
        if (isNew || !isClash(error)) throw error;
        setSaw(liveValues(Object.keys(saw)));
        throw new Error(`${error.message} What you typed is still here: save again to use it anyway.`);
      }
    },
  };
}
