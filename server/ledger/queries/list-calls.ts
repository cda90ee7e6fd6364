import { z } from "zod";
import { groupBy } from "@/common/group-by";
import { idSchema, timeOut } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import { firstIdAt, timeOfId } from "@/server/db/ids";
import { toPage } from "@/server/db/page";
import type { Tx } from "@/server/db/types";
import { callFilter, findCalls } from "./find-calls";
import { callOut, toCallOut } from "./get-call";
import { periodInput, readPeriod } from "./period";

export const listCallsInput = callFilter.extend({
  ...periodInput.shape,
  /** The range ends here, in place of now. */
  before: z.iso.datetime({ offset: true, error: "`before` must be an ISO 8601 time." }).optional(),
  cursor: idSchema.nullish(),
  limit: z.int().min(1).max(200).default(50),
});

export const callPageOut = z.object({
  items: z.array(callOut.omit({ crossings: true })),
  nextCursor: z.string().nullable(),
  /** Set when the search stopped short of a full page. The cursor goes on from there. */
  searchedBackTo: timeOut.nullable(),
});

export async function listCalls(tx: Tx, input: z.infer<typeof listCallsInput>, nowMs: number) {
  const { range, utcOffsetH, before, cursor, limit, ...filter } = input;
  const endMs = before ? Date.parse(before) : undefined;
  const sinceMs = range === "all" ? 0 : (await readPeriod(tx, { range, utcOffsetH }, endMs ?? nowMs)).startMs;
  const { ids, floorId } = await findCalls(tx, filter, {
    fromId: firstIdAt(sinceMs),
    belowId: cursor ?? (endMs === undefined ? undefined : firstIdAt(endMs)),
    limit: limit + 1,
  });
  // A misspelt name must not read as a clean history.
  if (ids.length === 0 && filter.project) await requireProject(tx, filter.project);

  const [calls, attempts] = await Promise.all([
    tx.call.findMany({ where: { id: { in: ids } }, orderBy: { id: "desc" } }),
    tx.attempt.findMany({ where: { callId: { in: ids } }, orderBy: { number: "asc" } }),
  ]);
  const attemptsOf = groupBy(attempts, ({ callId }) => callId);
  const page = toPage(
    calls.map((call) => toCallOut(call, attemptsOf.get(call.id) ?? [])),
    limit,
  );
  return page.nextCursor || !floorId
    ? { ...page, searchedBackTo: null }
    : { ...page, nextCursor: floorId, searchedBackTo: timeOfId(floorId) };
}
