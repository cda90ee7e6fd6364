import { LEASE_MS } from "@/common/hub-timing";
import type { AgentState } from "@/common/tasks";
import { type Sql, sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";

/** The one definition of an agent's state, for the agent `a`. It is SQL so that lists can filter and count by it. */
export function agentState(nowMs: number): Sql {
  const recently = new Date(nowMs - LEASE_MS);
  const hold = sql`SELECT 1 FROM "Hold" h
    WHERE h."releasedAt" IS NULL AND (h."expiresAt" IS NULL OR h."expiresAt" > ${new Date(nowMs)})`;
  const lease = sql`SELECT 1 FROM "Lease" l WHERE l.ending IS NULL AND l.project = a.project AND l.agent = a.name`;
  return sql`CASE
    WHEN EXISTS (${hold} AND h.scope = 'agent' AND h.project = a.project AND h.agent = a.name) THEN 'held'
    WHEN a."lastSeenAt" IS NULL OR a."lastSeenAt" < ${recently} THEN 'offline'
    WHEN EXISTS (${hold} AND h.scope = 'fleet') OR EXISTS (${hold} AND h.scope = 'project' AND h.project = a.project) THEN 'held'
    WHEN EXISTS (${lease} AND l."nudgedAt" IS NOT NULL) THEN 'stalled'
    WHEN EXISTS (${lease}) THEN 'working'
    WHEN a."isRecovering" THEN 'recovering'
    WHEN a."lastClaimAt" >= ${recently} THEN 'idle'
    WHEN a.phase = 'execution_started' THEN 'working'
    WHEN a."lastCallAt" >= ${recently} AND (a."progressAt" IS NULL OR a."lastCallAt" > a."progressAt") THEN 'working'
    ELSE 'idle' END`;
}

export async function countAgents(
  tx: Tx,
  nowMs: number,
  where: Sql,
): Promise<Partial<Record<AgentState, number>>> {
  const rows = await tx.$queryRaw<{ state: AgentState; count: bigint }[]>`
    SELECT ${agentState(nowMs)} AS state, count(*) AS count FROM "Agent" a WHERE ${where} GROUP BY 1`;
  return Object.fromEntries(rows.map(({ state, count }) => [state, Number(count)]));
}
