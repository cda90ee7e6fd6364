import { z } from "zod";
import type { Settings } from "./settings";

const RULE = "Each fallback is a group's name and a list of others, such as - small: [large].";
const names = z.array(z.string(RULE).trim(), RULE);
const target = z.union(
  [z.string().trim(), z.object({ model: z.string().trim() }).transform(({ model }) => model)],
  RULE,
);
const fallbacksSchema = z.array(z.record(z.string(), z.array(target, RULE).nullable(), RULE), RULE);

/** The groups that each group falls back to. `*` is for those without an entry, and the first entry for a name wins. */
export function readFallbacks(sections: Settings[]): Map<string, string[]> {
  const fallbacks = new Map<string, string[]>();
  const entries = sections.flatMap((section) => section.read("fallbacks", fallbacksSchema) ?? []);
  const defaults = sections.map((section) => section.read("default_fallbacks", names)).find(Boolean);
  for (const [group, targets] of [...entries, ...(defaults ? [{ "*": defaults }] : [])].flatMap(
    Object.entries,
  ))
    if (!fallbacks.has(group.trim())) fallbacks.set(group.trim(), targets ?? []);
  return fallbacks;
}

/** `model_group_alias`, as pairs of an alias and its group. */
export function readAliases(router: Settings): [string, string][] {
  const schema = z.record(z.string(), target, "Each alias names one group.");
  return Object.entries(router.read("model_group_alias", schema) ?? {});
}
