import { z } from "zod";
import { pageShape } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import { timeOfId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { crossingFilter } from "@/server/ledger/queries/crossing-filter";
import { readIdBounds } from "@/server/ledger/queries/period";
import { toIncidentOut } from "./get-incident";

const STATES = { open: { openingId: { not: null } }, acknowledged: { openingId: null } };

export const listIncidentsInput = crossingFilter.omit({ agent: true }).extend({
  ...pageShape,
  state: z.enum(["open", "acknowledged"]).optional(),
});

/** The last seen come first. One that is open is listed however old it is: the range hides only closed ones. */
export async function listIncidents(tx: Tx, input: z.infer<typeof listIncidentsInput>, nowMs: number) {
  const { range, utcOffsetH, cursor, limit, state, ...columns } = input;
  const { fromId, belowId } = await readIdBounds(tx, { range, utcOffsetH }, nowMs);
  const [rows, open] = await Promise.all([
    tx.incident.findMany({
      where: {
        ...columns,
        ...(state && STATES[state]),
        ...(cursor && { lastCrossingId: { lt: cursor } }),
        OR: [
          STATES.open,
          { lastCrossingId: { gte: fromId }, ...(belowId && { firstAt: { lt: timeOfId(belowId) } }) },
        ],
      },
      orderBy: { lastCrossingId: "desc" },
      take: limit + 1,
    }),
    tx.incident.count({ where: { ...columns, ...STATES.open } }),
  ]);
  // A misspelt name must not read as a clean history.
  if (rows.length === 0 && columns.project) await requireProject(tx, columns.project);
  const items = rows.slice(0, limit);
  const nextCursor = rows.length > limit ? (items.at(-1)?.lastCrossingId ?? null) : null;
  return { items: items.map(toIncidentOut), nextCursor, open };
}

/** The open ones that have cost most since they opened, then those that happened most often. */
export async function listGravestIncidents(tx: Tx, limit: number) {
  const [rows, open] = await Promise.all([
    tx.$queryRaw<Row.Incident[]>`SELECT * FROM "Incident" WHERE "openingId" IS NOT NULL
      ORDER BY (outcome = 'crossed' AND "toLane" = 'paid') DESC, "costNanos" - "reviewedCostNanos" DESC,
        count - "reviewedCount" DESC, id LIMIT ${limit}`,
    tx.incident.count({ where: STATES.open }),
  ]);
  return { items: rows.map(toIncidentOut), open };
}
