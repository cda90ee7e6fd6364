import type { z } from "zod";
import { Problem } from "@/common/errors";
import type { crossingsRequest } from "@/common/hub-api";
import { isDearer } from "@/common/lanes";
import type { Core } from "@/server/access/core";
import { newId } from "@/server/db/ids";
import { logCrossing } from "@/server/ledger/ledger";
import type { CrossingRecord } from "@/server/ledger/records";
import { CROSSINGS } from "@/server/ledger/tables";
import { tallyCrossings } from "@/server/ledger/tally-crossings";

type Reporter = Pick<CrossingRecord, "project" | "agent" | "taskId" | "ceiling" | "revision">;

/** Keeps the crossings of a runtime that routes for itself, once for each report's id. Returns how many were new. */
export async function reportCrossings(
  { db, clock, events, log }: Core,
  reporter: Reporter,
  report: z.infer<typeof crossingsRequest>,
): Promise<number> {
  const at = clock.now();
  const crossings = report.lane_crossings.map((move, index): CrossingRecord => {
    const { from_model: fromModel, from_lane: fromLane, to_model: toModel, to_lane: toLane } = move;
    if (!isDearer(toLane, fromLane))
      throw new Problem(
        "invalid",
        `lane_crossings.${index} goes from ${fromLane} to ${toLane}, which is not a move to a dearer lane.`,
      );
    const unknown = { callId: null, status: null, costNanos: null };
    return {
      ...reporter,
      ...unknown,
      id: newId(at),
      at,
      outcome: "crossed",
      cause: "reported",
      fromModel,
      fromLane,
      toModel,
      toLane,
    };
  });
  if (crossings.length === 0) return 0;

  const isNew = await db.transaction(async (tx) => {
    const inserted = await tx.$executeRaw`
      INSERT INTO "CrossingReport" (project, id, at) VALUES (${reporter.project}, ${report.id}, ${new Date(at)})
      ON CONFLICT DO NOTHING`;
    if (inserted === 0) return false;
    await db.upsertMany(tx, CROSSINGS, crossings);
    for (const { sql, json } of tallyCrossings(db, crossings, [])) await tx.$executeRawUnsafe(sql, json);
    return true;
  });
  if (!isNew) return 0;
  for (const crossing of crossings) logCrossing(log, crossing);
  events.announce("crossings");
  return crossings.length;
}
