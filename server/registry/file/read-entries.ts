import { didYouMean } from "@/common/near-names";
import { quote } from "@/common/registry/values";
import type { Path, Source } from "./source";
import { SPELLING } from "./spelling";

/** A mapping's pairs. An empty section has none. */
export function pairsAt(source: Source, path: Path, value: unknown, what: string): [string, unknown][] {
  if (value == null) return [];
  if (typeof value === "object" && !Array.isArray(value)) return Object.entries(value);
  source.fault(path, `${what} must be a mapping of names to values.`);
  return [];
}

export function unknownField(source: Source, path: Path, key: string, known: string[]): void {
  const advice =
    key === "api_key"
      ? " A file holds no credential: name its environment variable in api_key_env."
      : didYouMean(key, known) || ` Those known here are ${known.join(", ")}.`;
  source.fault([...path, key], `${quote(key)} is not a field.${advice}`);
}

/** The fields of one entry, under their names in a patch. One that is wrong is noted, and is `undefined`. */
export function readFields(
  source: Source,
  path: Path,
  section: keyof typeof SPELLING,
  pairs: [string, unknown][],
  readElsewhere: string[] = [],
): Record<string, unknown> {
  const set: Record<string, unknown> = {};
  for (const [key, value] of pairs) {
    const known = SPELLING[section].get(key);
    if (known) set[known.field] = source.read([...path, key], known.schema, value === "" ? null : value);
    else if (!readElsewhere.includes(key))
      unknownField(source, path, key, [...readElsewhere, ...SPELLING[section].keys()]);
  }
  return set;
}
