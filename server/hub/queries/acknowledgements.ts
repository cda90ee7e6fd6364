import { LEASE_MS } from "@/common/hub-timing";
import { type Sql, sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";

/** For each standing hold, how many agents have been told of it, and how many online users of the hub have not. */
export async function countAcknowledgements(tx: Tx, nowMs: number) {
  const untold = (covered: Sql) => sql`(SELECT count(*) FROM "Agent" a
    WHERE ${covered} AND a."lastSeenAt" >= ${new Date(nowMs - LEASE_MS)}
      AND COALESCE(a."lastHeartbeatAt", a."lastClaimAt", a."progressAt") IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM "Acknowledgement" k WHERE k."holdId" = h.id AND k.project = a.project AND k.agent = a.name))`;
  const runners = sql`SELECT l.agent FROM "Lease" l
    WHERE l."taskId" = h."taskId" AND (l."liveTaskId" IS NOT NULL OR l."holdId" = h.id)`;
  const rows = await tx.$queryRaw<{ id: string; told: bigint; untold: bigint }[]>`
    SELECT h.id, (SELECT count(*) FROM "Acknowledgement" k WHERE k."holdId" = h.id) AS told,
      CASE h.scope
        WHEN 'fleet' THEN ${untold(sql`true`)}
        WHEN 'project' THEN ${untold(sql`a.project = h.project`)}
        WHEN 'agent' THEN ${untold(sql`a.project = h.project AND a.name = h.agent`)}
        ELSE ${untold(sql`a.project = h.project AND a.name IN (${runners})`)}
      END AS untold
    FROM "Hold" h WHERE h."releasedAt" IS NULL`;
  return Object.fromEntries(
    rows.map((row) => [row.id, { told: Number(row.told), untold: Number(row.untold) }]),
  );
}
