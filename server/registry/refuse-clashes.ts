import { isDeepStrictEqual } from "node:util";
import { Problem } from "@/common/errors";
import { didYouMean } from "@/common/near-names";
import { describeValue, fieldLabel, subjectOf } from "@/common/registry/changes";
import { type Patch, SECTIONS, type Value } from "@/common/registry/patch";
import type { Tx } from "@/server/db/types";
import { entriesOf } from "./diff";
import { keyTag, type Registry } from "./rows";

const MAX_NAMED = 5;

interface Clash {
  subject: string;
  /** Left out when the entry itself was added. */
  field?: string;
  deed: string;
}

/** An entry as its editor could have seen it. */
function shown({ apiKeySealed, ...fields }: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries({ ...fields, apiKey: keyTag(apiKeySealed) }));
}

function clashesOf(subject: string, stored: Map<string, Value>, seen: object, set: object | null): Clash[] {
  const wanted = new Map(Object.entries(set ?? {}));
  return Object.entries(seen).flatMap(([field, was]) => {
    const now = stored.get(field);
    if (now === undefined || isDeepStrictEqual(now, was) || isDeepStrictEqual(now, wanted.get(field)))
      return [];
    const values = field === "apiKey" ? "" : ` from ${describeValue(was)} to ${describeValue(now)}`;
    return [{ subject, field, deed: `changed the ${fieldLabel(field)} of ${subject}${values}` }];
  });
}

function findClashes(registry: Registry, patch: Patch): Clash[] {
  return SECTIONS.flatMap((section) =>
    patch[section].flatMap(({ id, set, seen }): Clash[] => {
      const [subject, entries] = [subjectOf(section, id), entriesOf(registry, section)];
      const stored = entries.get(id);
      if (!seen) return seen === null && stored ? [{ subject, deed: `already added ${subject}` }] : [];
      if (stored) return clashesOf(subject, shown(stored), seen, set);
      throw new Problem("not_found", `The registry has no ${subject}.${didYouMean(id, entries.keys())}`);
    }),
  );
}

async function describe(tx: Tx, { subject, field, deed }: Clash): Promise<string> {
  const mention = { contains: `"${field}":` };
  const entry = await tx.auditEntry.findFirst({
    where: {
      subject,
      action: { startsWith: "registry." },
      ...(field ? { OR: [{ before: mention }, { after: mention }] } : { before: null }),
    },
    orderBy: { id: "desc" },
  });
  return `${entry?.actor ?? "Someone"} ${deed}.`;
}

/** Refuses a patch whose author saw values that someone has changed since, saying who changed what. */
export async function refuseClashes(tx: Tx, registry: Registry, patch: Patch): Promise<void> {
  const clashes = findClashes(registry, patch);
  if (clashes.length === 0) return;
  const named = await Promise.all(clashes.slice(0, MAX_NAMED).map((clash) => describe(tx, clash)));
  if (clashes.length > MAX_NAMED) named.push(`${clashes.length - MAX_NAMED} more values changed too.`);
  throw new Problem("conflict", [...named, "Nothing was saved."].join("\n"));
}
