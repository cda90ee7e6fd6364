import { newestFirst, toPage } from "@/server/db/page";
import type { Tx } from "@/server/db/types";
import { AGENTS_ACTOR_ID } from "./actor";

interface AuditQuery {
  action?: string;
  actorId?: string;
  subject?: string;
  /** Leaves out what happens to tasks and runs, which in a busy fleet buries the rest. */
  withoutWork?: boolean;
  fromId: string;
  belowId: string | undefined;
  limit: number;
}

export async function listAudit(tx: Tx, { fromId, belowId, limit, withoutWork, ...equal }: AuditQuery) {
  const page = newestFirst(belowId, limit);
  // Naming the rest lets their index be used, where a NOT would read every task's row.
  const rest = withoutWork
    ? (await listActions(tx)).filter((action) => !/^(task|run)\./.test(action))
    : undefined;
  const where = { AND: [page.where, { id: { gte: fromId }, action: { in: rest } }, equal] };
  return toPage(await tx.auditEntry.findMany({ ...page, where }), limit);
}

/** Hops along the column's index from one value to the next, where DISTINCT would read every row. */
function distinct(column: "action" | "actorId"): string {
  return `WITH RECURSIVE found(value) AS (
    SELECT MIN("${column}") FROM "AuditEntry"
    UNION ALL
    SELECT (SELECT MIN("${column}") FROM "AuditEntry" WHERE "${column}" > value) FROM found WHERE value IS NOT NULL
  )`;
}

async function listActions(tx: Tx): Promise<string[]> {
  const actions = await tx.$queryRawUnsafe<{ value: string }[]>(
    `${distinct("action")} SELECT value FROM found WHERE value IS NOT NULL`,
  );
  return actions.map(({ value }) => value);
}

/** What the log can be filtered by, people who have since been removed included. */
export async function auditFilters(tx: Tx) {
  const actors = await tx.$queryRawUnsafe<{ id: string; name: string }[]>(
    `${distinct("actorId")}
    SELECT value AS id, (SELECT actor FROM "AuditEntry" WHERE "actorId" = value LIMIT 1) AS name
    FROM found WHERE value IS NOT NULL`,
  );
  return {
    actions: await listActions(tx),
    actors: actors.map((actor) => (actor.id === AGENTS_ACTOR_ID ? { ...actor, name: "Agents" } : actor)),
  };
}
