import { z } from "zod";
import { groupBy } from "@/common/group-by";
import { idSchema } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import type { Tx } from "@/server/db/types";
import { callFilter, findCalls } from "./find-calls";
import { callOut, toCallOut } from "./get-call";
import { periodInput, readIdBounds } from "./period";
import { searchedPageOut, toSearchedPage } from "./search-newest";

export const listCallsInput = callFilter.extend({
  ...periodInput.shape,
  cursor: idSchema.nullish(),
  limit: z.int().min(1).max(200).default(50),
});

export const callPageOut = searchedPageOut(callOut.omit({ crossings: true }));

export async function listCalls(tx: Tx, input: z.infer<typeof listCallsInput>, nowMs: number) {
  const { range, utcOffsetH, cursor, limit, ...filter } = input;
  const { ids, floorId } = await findCalls(tx, filter, {
    ...(await readIdBounds(tx, input, nowMs)),
    limit: limit + 1,
  });
  // A misspelt name must not read as a clean history.
  if (ids.length === 0 && filter.project) await requireProject(tx, filter.project);

  const [calls, attempts] = await Promise.all([
    tx.call.findMany({ where: { id: { in: ids } }, orderBy: { id: "desc" } }),
    tx.attempt.findMany({ where: { callId: { in: ids } }, orderBy: { number: "asc" } }),
  ]);
  const attemptsOf = groupBy(attempts, ({ callId }) => callId);
  return toSearchedPage(
    calls.map((call) => toCallOut(call, attemptsOf.get(call.id) ?? [])),
    limit,
    floorId,
  );
}
