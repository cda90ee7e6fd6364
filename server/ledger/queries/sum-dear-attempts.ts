import { isDearer, LANES, type Lane } from "@/common/lanes";
import type { Database } from "@/server/db/database";
import { firstIdAt, timeOfId } from "@/server/db/ids";
import { DAY_MS } from "@/server/ledger/periods";
import { findCalls } from "./find-calls";

const WEEK_MS = 7 * DAY_MS;
const MAX_REPLAYED = 3000;

interface Scope {
  project?: string;
  ceiling: Lane;
  /** Those whose route may be their own. The others are summed together. */
  agents: string[];
}

export interface DearAttempts extends Record<"calls" | "unpriced" | "costNanos", bigint | number> {
  project: string;
  agent: string | null;
  requested: string;
  model: string;
  /** The model to which their calls last crossed over the ceiling. Null when they started there. */
  crossedTo: string | null;
}

/** The attempts above a ceiling in the latest calls, of at most a week. `calls` counts the calls that ended on one. */
export async function sumDearAttempts(db: Database, { project, ceiling, agents }: Scope, nowMs: number) {
  const { ids, floorId } = await findCalls(
    db.prisma,
    { project, lane: ceiling === "local" ? undefined : "paid" },
    { fromId: firstIdAt(nowMs - WEEK_MS), belowId: undefined, limit: MAX_REPLAYED },
  );
  const isDear = db.sql.isAnyOf(LANES.filter((lane) => isDearer(lane, ceiling)));
  const sums = await db.prisma.$queryRaw<DearAttempts[]>`
    SELECT c.project, CASE WHEN c.agent ${db.sql.isAnyOf(agents)} THEN c.agent END AS agent, c.requested, a.model,
      (SELECT x."toModel" FROM "Crossing" x
        WHERE x."callId" = c.id AND x.outcome <> 'blocked' AND x."toLane" ${isDear} ORDER BY x.at DESC LIMIT 1) AS "crossedTo",
      sum(CASE WHEN a.number = c.attempts THEN 1 ELSE 0 END) AS calls,
      count(*) - count(a."costNanos") AS unpriced,
      CAST(COALESCE(sum(a."costNanos"), 0) AS bigint) AS "costNanos"
    FROM "Call" c JOIN "Attempt" a ON a."callId" = c.id
    WHERE c.id ${db.sql.isAnyOf(ids)} AND a.lane ${isDear} AND a."durationMs" IS NOT NULL
    GROUP BY 1, 2, 3, 4, 5`;
  const oldestId = ids.length === MAX_REPLAYED ? ids.at(-1) : floorId;
  return { sums, since: oldestId ? timeOfId(oldestId) : new Date(nowMs - WEEK_MS) };
}
