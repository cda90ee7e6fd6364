import { isDeepStrictEqual } from "node:util";
import type { EntryChange } from "@/common/registry/changes";
import { SECTIONS, type Section, type Value } from "@/common/registry/patch";
import { type EffectiveLane, effectiveLane } from "./effective-lane";
import { type Registry, toRows } from "./rows";

type Entry = Record<string, Value>;

export function entriesOf(registry: Registry, section: Section): ReadonlyMap<string, Entry> {
  return registry[section];
}

export function effectiveLanes(registry: Registry): Map<string, EffectiveLane> {
  const rows = toRows(registry);
  const providers = new Map(rows.providers.map((row) => [row.name, row]));
  return new Map(
    rows.models.flatMap((row) => {
      const provider = providers.get(row.provider);
      return provider ? [[row.id, effectiveLane(row, provider)]] : [];
    }),
  );
}

function diffFields(was: Entry = {}, now: Entry = {}): EntryChange["fields"] {
  if (was === now) return [];
  return [...new Set([...Object.keys(was), ...Object.keys(now)])].flatMap((field) => {
    const [before, after] = [was[field] ?? null, now[field] ?? null];
    if (before === after || (Array.isArray(before) && isDeepStrictEqual(before, after))) return [];
    if (field !== "apiKeySealed") return [{ field, before, after }];
    return [{ field: "apiKey", before: before && "set", after: after && (before ? "replaced" : "set") }];
  });
}

/** Every entry that differs, with each model whose effective lane moves because its provider changed. */
export function diffRegistry(before: Registry, after: Registry): EntryChange[] {
  const [lanesBefore, lanesAfter] = [effectiveLanes(before), effectiveLanes(after)];
  const laneMove = (id: string): EntryChange["effectiveLane"] => {
    const [was, now] = [lanesBefore.get(id), lanesAfter.get(id)];
    return now && now.lane !== was?.lane
      ? { before: was?.lane ?? null, after: now.lane, reason: now.reason }
      : undefined;
  };
  return SECTIONS.flatMap((section) => {
    const [was, now] = [entriesOf(before, section), entriesOf(after, section)];
    return [...new Set([...was.keys(), ...now.keys()])].flatMap((id): EntryChange[] => {
      const fields = diffFields(was.get(id), now.get(id));
      const effectiveLane = section === "models" ? laneMove(id) : undefined;
      const type = was.has(id) ? (now.has(id) ? "changed" : "removed") : "added";
      const isBareTool = section === "tools" && type !== "changed";
      return fields.length > 0 || effectiveLane || isBareTool
        ? [{ section, id, type, fields, effectiveLane }]
        : [];
    });
  });
}
