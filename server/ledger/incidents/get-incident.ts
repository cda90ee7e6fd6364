import { z } from "zod";
import { Problem } from "@/common/errors";
import { toUsd } from "@/common/money";
import { laneOut, timeOut } from "@/common/schemas";
import { firstIdAt, timeOfId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { findCrossings } from "@/server/ledger/queries/find-crossings";
import { crossingOut, readCrossings } from "@/server/ledger/queries/list-crossings";

const LATEST = 50;
const CLOCK_SLACK_MS = 60_000;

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

export const incidentDetailOut = incidentOut.extend({ latest: z.array(crossingOut) });

/** With its latest crossings, newest first. */
export async function getIncident(tx: Tx, id: string) {
  const row = await tx.incident.findUnique({ where: { id } });
  if (!row) throw noSuchIncident(id);
  const { project, outcome, fromModel, toModel, cause } = row;
  const { ids } = await findCrossings(
    tx,
    { project, outcome, fromModel, toModel, cause },
    {
      // Another replica may have committed an earlier one a moment after the first.
      fromId: firstIdAt(row.firstAt.getTime() - CLOCK_SLACK_MS),
      belowId: firstIdAt(timeOfId(row.lastCrossingId).getTime() + 1),
      limit: LATEST,
    },
  );
  return { ...toIncidentOut(row), latest: await readCrossings(tx, ids) };
}
