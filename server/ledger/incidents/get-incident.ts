import { z } from "zod";
import { Problem } from "@/common/errors";
import { toUsd } from "@/common/money";
import { laneOut, timeOut } from "@/common/schemas";
import { timeOfId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";

const maybeText = z.string().nullable();

export const incidentOut = z.object({
  id: z.string(),
  project: z.string(),
  outcome: z.enum(["crossed", "blocked"]),
  fromModel: maybeText,
  fromLane: laneOut.nullable(),
  toModel: z.string(),
  toLane: laneOut,
  cause: z.string(),
  count: z.number(),
  costUsd: z.string(),
  unpriced: z.number(),
  firstAt: timeOut,
  lastAt: timeOut,
  /** What has happened since it was last acknowledged. Each opening has an id of its own; null is closed. */
  opening: z.object({ id: z.string(), at: timeOut, count: z.number(), costUsd: z.string() }).nullable(),
  acknowledgedAt: timeOut.nullable(),
  acknowledgedBy: maybeText,
  note: maybeText,
});

export function toIncidentOut(row: Row.Incident) {
  const { openingId, count, costNanos } = row;
  return {
    ...row,
    costUsd: toUsd(costNanos),
    lastAt: timeOfId(row.lastCrossingId),
    opening: openingId
      ? {
          id: openingId,
          at: timeOfId(openingId),
          count: count - row.reviewedCount,
          costUsd: toUsd(costNanos - row.reviewedCostNanos),
        }
      : null,
  };
}

export function noSuchIncident(id: string): Problem {
  return new Problem("not_found", `There is no incident ${id}.`);
}

export async function getIncident(tx: Tx, id: string) {
  const row = await tx.incident.findUnique({ where: { id } });
  if (!row) throw noSuchIncident(id);
  return toIncidentOut(row);
}
