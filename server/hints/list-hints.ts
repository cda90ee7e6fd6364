import { z } from "zod";
import { groupBy } from "@/common/group-by";
import { hintOut } from "@/common/hints/api";
import { EXECUTION_CLASSES, executorFor, NO_HINT } from "@/common/hints/hint";
import { toolNameOf } from "@/common/hints/tools";
import { timeOut } from "@/common/schemas";
import type { Tx } from "@/server/db/types";
import type { Registry } from "@/server/registry/rows";
import type { HintBook } from "./hint-book";

/** `executor` is the one in effect: the preferred one, or else the one that takes the class. */
const hinted = hintOut.extend({ id: z.string(), executor: z.string().nullable() });

export const hintsOut = z.object({
  executors: z.array(
    z.object({
      name: z.string(),
      /** False when only hints name it. */
      isStored: z.boolean(),
      classes: z.array(z.enum(EXECUTION_CLASSES)),
      description: z.string().nullable(),
    }),
  ),
  /** One that is not stored has only been seen in traffic. */
  tools: z.array(hinted.extend({ isStored: z.boolean(), calls: z.number(), lastSeenAt: timeOut.nullable() })),
  models: z.array(hinted),
});

export async function listHints(
  tx: Tx,
  registry: Registry,
  book: HintBook,
): Promise<z.input<typeof hintsOut>> {
  // A call counts for the hint that it would get, and otherwise for the tool's bare name.
  const sightings = groupBy(await tx.seenTool.findMany({ orderBy: { lastSeenAt: "desc" } }), ({ id }) =>
    registry.tools.has(id) ? id : toolNameOf(id),
  );
  return {
    executors: book.executors.map((name) => ({
      name,
      isStored: registry.executors.has(name),
      ...(registry.executors.get(name) ?? { classes: [], description: null }),
    })),
    tools: [...new Set([...registry.tools.keys(), ...sightings.keys()])].sort().map((id) => {
      const [hint, seen] = [registry.tools.get(id) ?? NO_HINT, sightings.get(id) ?? []];
      return {
        ...hint,
        id,
        executor: executorFor(hint, book.takers),
        isStored: registry.tools.has(id),
        calls: seen.reduce((sum, { calls }) => sum + Number(calls), 0),
        lastSeenAt: seen[0]?.lastSeenAt ?? null,
      };
    }),
    models: [...registry.models].map(([id, model]) => ({
      ...model,
      id,
      executor: executorFor(model, book.takers),
    })),
  };
}
