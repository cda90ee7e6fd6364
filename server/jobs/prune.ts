import { setTimeout as sleep } from "node:timers/promises";
import type { Core } from "@/server/access/core";
import { readCount } from "@/server/db/counters";
import { firstIdAt } from "@/server/db/ids";
import { type Prunable, sql } from "@/server/db/sql";
import { tablesWith } from "@/server/db/tables-with";

const BATCH_ROWS = 200;
/** Between two batches, so that calls' own commits get their turn. */
export const REST_MS = 10;

const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** Only charts of the last hour read them, and the hourly rows hold the same sums. */
const MINUTES_KEPT_MS = 2 * DAY_MS;
const DELIVERIES_KEPT_MS = 30 * DAY_MS;

async function whatIsDue({ db, clock, config }: Core): Promise<Prunable[]> {
  const now = await db.now(db.prisma, clock);
  const ago = (ms: number) => new Date(now.getTime() - ms);
  const keptSince = ago(config.retentionDays * DAY_MS);
  const firstKeptId = firstIdAt(keptSince.getTime());
  const newestEvent = await readCount(db.prisma, "event");
  return [
    // The newest always stays: the gap before it is how a replica that was away learns that it missed some.
    { table: "Event", by: "seq", where: sql`seq < ${newestEvent} AND at < ${ago(HOUR_MS)}` },
    ...(["Session", "Link", "Verification"] as const).map((table) => ({
      table,
      by: "id",
      where: sql`"expiresAt" < ${now}`,
    })),
    ...tablesWith("stepS").map((table) => ({
      table,
      by: "start",
      where: sql`"stepS" = 60 AND start < ${ago(MINUTES_KEPT_MS)}`,
    })),
    {
      table: "WebhookDelivery",
      by: "id",
      where: sql`id < ${firstIdAt(ago(DELIVERIES_KEPT_MS).getTime())} AND "dueAt" IS NULL`,
    },
    { table: "Activity", by: "id", where: sql`id < ${firstKeptId}` },
    {
      table: "Acknowledgement",
      by: "holdId",
      where: sql`"holdId" IN (SELECT id FROM "Hold" WHERE "releasedAt" < ${keptSince})`,
    },
    // What has not settled may still hold a reservation. Calls go first, so that no page shows one without its attempts.
    { table: "Call", by: "id", where: sql`id < ${firstKeptId} AND outcome <> 'running'` },
    { table: "Attempt", by: "callId", where: sql`"callId" < ${firstKeptId} AND "durationMs" IS NOT NULL` },
  ];
}

/** Replicas that run it at once share the work. */
export async function deleteInBatches({ db }: Core, stopping: AbortSignal, due: Prunable[]): Promise<void> {
  for (const rows of due)
    while (
      !stopping.aborted &&
      (await db.prisma.$executeRaw(db.sql.deleteSome(rows, BATCH_ROWS))) === BATCH_ROWS
    )
      await sleep(REST_MS);
}

/** Deletes old detail. No total, budget or crossing is read from it. */
export async function prune(core: Core, stopping: AbortSignal): Promise<void> {
  await deleteInBatches(core, stopping, await whatIsDue(core));
}
