import { z } from "zod";
import { toUsd } from "@/common/money";
import { idSchema, laneOut, timeOut } from "@/common/schemas";
import { requireProject } from "@/server/access/require-project";
import { firstIdAt } from "@/server/db/ids";
import { newestFirst, toPage } from "@/server/db/page";
import type { Row, Tx } from "@/server/db/types";
import { crossingFilter } from "./crossing-filter";
import { readPeriod } from "./period";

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

export async function listCrossings(tx: Tx, input: z.infer<typeof listCrossingsInput>, nowMs: number) {
  const { range, utcOffsetH, cursor, limit, ...columns } = input;
  const sinceMs = range === "all" ? 0 : (await readPeriod(tx, { range, utcOffsetH }, nowMs)).startMs;
  const page = newestFirst(cursor, limit);
  const rows = await tx.crossing.findMany({
    ...page,
    where: { ...columns, id: { ...page.where.id, gte: firstIdAt(sinceMs) } },
  });
  // A misspelt name must not read as a clean history.
  if (rows.length === 0 && columns.project) await requireProject(tx, columns.project);
  return toPage(rows.map(withCostUsd), limit);
}
