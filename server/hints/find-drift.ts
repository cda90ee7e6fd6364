import { z } from "zod";
import { Problem } from "@/common/errors";
import { NO_HINT } from "@/common/hints/hint";
import { describeValue, subjectOf } from "@/common/registry/changes";
import { type Value, valueSchema } from "@/common/registry/patch";
import { entriesOf } from "@/server/registry/diff";
import { readRegistryFile } from "@/server/registry/file/read-registry-file";
import { Source } from "@/server/registry/file/source";
import { isManifest } from "@/server/registry/file/surface-manifest";
import type { Registry } from "@/server/registry/rows";

const BLANKS = { executors: { classes: [], description: null }, tools: NO_HINT, models: NO_HINT };

export const driftOut = z.object({
  subject: z.string(),
  /** Null when one side lacks the whole entry. Then each side is whether it has it. */
  field: z.string().nullable(),
  file: valueSchema,
  server: valueSchema,
});
type Drift = z.output<typeof driftOut>;
type Entry = Record<string, Value | undefined>;

/**
 * Where a file's hints and the server's differ. A registry file stands for all of them, so what it leaves out counts
 * as none. A surface manifest speaks only of its own tools and fields.
 */
export function findDrift(registry: Registry, text: string): Drift[] {
  const source = new Source(text);
  const { patch, refusal } = readRegistryFile(source);
  const refused = refusal([]);
  if (refused) throw new Problem("invalid", refused.replace("imported", "compared"));

  return (["executors", "tools", "models"] as const).flatMap((section) => {
    const filed = new Map(patch[section].map(({ id, set }): [string, Entry] => [id, set ?? {}]));
    const stored = entriesOf(registry, section);
    const isWhole = !isManifest(source.data) && (section !== "models" || filed.size > 0);
    return [...new Set([...filed.keys(), ...(isWhole ? stored.keys() : [])])].flatMap((id): Drift[] => {
      const [subject, inFile, onServer] = [subjectOf(section, id), filed.get(id), stored.get(id)];
      if (section !== "models" && !(inFile && onServer))
        return [{ subject, field: null, file: Boolean(inFile), server: Boolean(onServer) }];
      return Object.entries(BLANKS[section]).flatMap(([field, blank]: [string, Value]) => {
        if (!isWhole && inFile?.[field] === undefined) return [];
        const [file, server] = [inFile?.[field] ?? blank, onServer?.[field] ?? blank];
        return file === server || (Array.isArray(file) && describeValue(file) === describeValue(server))
          ? []
          : [{ subject, field, file, server }];
      });
    });
  });
}
