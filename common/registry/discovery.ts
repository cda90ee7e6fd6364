import { z } from "zod";
import { entryChangeOut } from "./changes";
import { valueSchema } from "./patch";

export const discoveryOut = z.object({
  provider: z.string(),
  /** Why nothing was changed. */
  problem: z.string().nullable(),
  listed: z.number(),
  /** Entries whose names cannot be part of a model's id. */
  skipped: z.number(),
  changes: z.array(entryChangeOut),
});
export type Discovery = z.output<typeof discoveryOut>;

const values = z.record(z.string(), valueSchema.optional());

/** `id`, `set` and `seen` are the edit that confirms it. */
export const suggestionOut = z.object({
  id: z.string(),
  set: values,
  seen: z.record(z.string(), valueSchema),
  reason: z.string(),
  isForChat: z.boolean(),
});
export type Suggestion = z.output<typeof suggestionOut>;

/** False for one that only explains. */
export function isConfirmable({ set }: Pick<Suggestion, "set">): boolean {
  return Object.keys(set).length > 0;
}

export function confirmation(suggestions: Pick<Suggestion, "id" | "set" | "seen">[]) {
  return { models: suggestions.map(({ id, set, seen }) => ({ id, set, seen })) };
}

/** For example "openrouter lists 336 models: 40 new, 68 vanished." */
export function describeDiscovery({ provider, problem, listed, skipped, changes }: Discovery): string {
  if (problem) return `Nothing was changed for ${provider}. ${problem}`;
  const became = (name: string, value: string) =>
    changes.filter(
      ({ type, fields }) =>
        type === "changed" && fields.some(({ field, after }) => field === name && after === value),
    ).length;
  const counts = Object.entries({
    new: changes.filter(({ type }) => type === "added").length,
    "vanished and quarantined": became("status", "quarantined"),
    back: became("status", "active"),
    "suspended for a listed price": became("suspension", "listed_price"),
    "skipped for a name that cannot be an id": skipped,
  }).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  return `${provider} lists ${listed} ${listed === 1 ? "model" : "models"}: ${counts.join(", ") || "none new"}.`;
}
