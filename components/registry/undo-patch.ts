import type { EntryChange } from "@/common/registry/changes";
import type { PatchInput, Section } from "@/common/registry/patch";

/** Putting one of these back would vouch for a lane, or could send a credential to the wrong address. */
const NO_UNDO = ["lane", "suspension", "baseUrl", "apiKey", "apiKeyEnv"];

/** The patch that takes an edit back, or `undefined` when there is none. */
export function undoPatch(changes: EntryChange[]): PatchInput | undefined {
  const harmless = ({ type, fields }: EntryChange) =>
    type === "changed" && !fields.some(({ field }) => NO_UNDO.includes(field));
  if (changes.length === 0 || !changes.every(harmless)) return undefined;
  const values = (fields: EntryChange["fields"], when: "before" | "after") =>
    Object.fromEntries(fields.map((field) => [field.field, field[when]]));
  const entries = (section: Section) =>
    changes
      .filter((change) => change.section === section)
      .map(({ id, fields }) => ({ id, set: values(fields, "before"), seen: values(fields, "after") }));
  return {
    providers: entries("providers"),
    models: entries("models"),
    chains: entries("chains"),
    executors: entries("executors"),
    tools: entries("tools"),
    fleet: entries("fleet").map((entry) => ({ ...entry, id: "fleet" })),
  };
}
