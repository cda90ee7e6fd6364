import { z } from "zod";
import { toUsd } from "@/common/money";
import { idSchema, laneOut, timeOut } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import type { Row, Tx } from "@/server/db/types";
import { crossingFilter } from "./crossing-filter";
import { findCrossings } from "./find-crossings";
import { readIdBounds } from "./period";
import { toSearchedPage } from "./search-newest";

export const listCrossingsInput = crossingFilter.extend({
  cursor: idSchema.nullish(),
  limit: z.int().min(1).max(1000).default(50),
});

export const crossingOut = z.object({
  id: z.string(),
  at: timeOut,
  callId: z.string().nullable(),
  outcome: z.enum(["crossed", "blocked"]),
  fromModel: z.string().nullable(),
  fromLane: laneOut.nullable(),
  toModel: z.string(),
  toLane: laneOut,
  cause: z.string(),
  status: z.number().nullable(),
  ceiling: laneOut,
  project: z.string(),
  agent: z.string().nullable(),
  taskId: z.string().nullable(),
  revision: z.number(),
  costUsd: z.string().nullable(),
});

export function withCostUsd<Priced extends Pick<Row.Crossing, "costNanos">>(row: Priced) {
  return { ...row, costUsd: row.costNanos === null ? null : toUsd(row.costNanos) };
}

type Input = z.infer<typeof listCrossingsInput>;

/** A page of ids. */
export async function findCrossingPage(tx: Tx, input: Input, nowMs: number) {
  const { range, utcOffsetH, cursor, limit, ...columns } = input;
  const { ids, floorId } = await findCrossings(tx, columns, {
    ...(await readIdBounds(tx, input, nowMs)),
    limit: limit + 1,
  });
  // A misspelt name must not read as a clean history.
  if (ids.length === 0 && columns.project) await requireProject(tx, columns.project);
  return toSearchedPage(
    ids.map((id) => ({ id })),
    limit,
    floorId,
  );
}

export async function listCrossings(tx: Tx, input: Input, nowMs: number) {
  const page = await findCrossingPage(tx, input, nowMs);
  return {
    ...page,
    items: await readCrossings(
      tx,
      page.items.map(({ id }) => id),
    ),
  };
}

export async function readCrossings(tx: Tx, ids: string[]) {
  // Prisma refuses to sort more ids than it can send in one statement.
  const rows = await tx.crossing.findMany({ where: { id: { in: ids } } });
  return rows.sort((a, b) => (a.id < b.id ? 1 : -1)).map(withCostUsd);
}
