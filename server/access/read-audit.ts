import { firstIdAt } from "@/server/db/ids";
import { newestFirst, toPage } from "@/server/db/page";
import type { Tx } from "@/server/db/types";
import { AGENTS_ACTOR_ID } from "./actor";

interface AuditQuery {
  action?: string;
  actorId?: string;
  subject?: string;
  /** ISO 8601 */
  since?: string;
  until?: string;
  cursor?: string | null;
  limit: number;
}

export async function listAudit(tx: Tx, { cursor, limit, since, until, ...equal }: AuditQuery) {
  const page = newestFirst(cursor, limit);
  const period = {
    id: { gte: since && firstIdAt(Date.parse(since)), lt: until && firstIdAt(Date.parse(until)) },
  };
  return toPage(
    await tx.auditEntry.findMany({ ...page, where: { AND: [page.where, period, equal] } }),
    limit,
  );
}

/** Hops along the column's index from one value to the next, where DISTINCT would read every row. */
function distinct(column: "action" | "actorId"): string {
  return `WITH RECURSIVE found(value) AS (
    SELECT MIN("${column}") FROM "AuditEntry"
    UNION ALL
    SELECT (SELECT MIN("${column}") FROM "AuditEntry" WHERE "${column}" > value) FROM found WHERE value IS NOT NULL
  )`;
}

/** What the log can be filtered by, people who have since been removed included. */
export async function auditFilters(tx: Tx) {
  const actions = await tx.$queryRawUnsafe<{ value: string }[]>(
    `${distinct("action")} SELECT value FROM found WHERE value IS NOT NULL`,
  );
  const actors = await tx.$queryRawUnsafe<{ id: string; name: string }[]>(
    `${distinct("actorId")}
    SELECT value AS id, (SELECT actor FROM "AuditEntry" WHERE "actorId" = value LIMIT 1) AS name
    FROM found WHERE value IS NOT NULL`,
  );
  return {
    actions: actions.map(({ value }) => value),
    actors: actors.map((actor) => (actor.id === AGENTS_ACTOR_ID ? { ...actor, name: "Agents" } : actor)),
  };
}
