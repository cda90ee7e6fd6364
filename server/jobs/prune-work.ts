import { setTimeout as sleep } from "node:timers/promises";
import type { Core } from "@/server/access/core";
import { firstIdAt } from "@/server/db/ids";
import { type Sql, sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";
import { DAY_MS, deleteInBatches, REST_MS } from "./prune";

/** People come back to a result or a receipt long after they have stopped asking about a call. */
const WORK_KEPT_DAYS = 365;
const BATCH_ROWS = 100;

/** Rows with others that hang on them, which must go in the same transaction. */
interface Family {
  table: Sql;
  /** Selects an index that ends in `id`. */
  among: Sql;
  /** Of the row `x`. */
  isDue: Sql;
  remove(tx: Tx, ids: string[]): Promise<unknown>;
}

function finishedTasks(state: Sql, before: Date): Family {
  return {
    table: sql`"Task"`,
    among: sql`state = ${state}`,
    // Its key is what keeps a task from being added, and paid for, again. A hand-off's key is only for its retries.
    isDue: sql`x."updatedAt" < ${before}
      AND (x."clientKey" IS NULL OR EXISTS (SELECT 1 FROM "Delegator" d WHERE d."taskId" = x.id))
      AND NOT EXISTS (SELECT 1 FROM "Delegator" d WHERE d."fromTaskId" = x.id)
      AND NOT EXISTS (SELECT 1 FROM "Hold" h WHERE h."releasedAt" IS NULL AND h."taskId" = x.id)`,
    async remove(tx, ids) {
      const where = { taskId: { in: ids } };
      await tx.leaseUsage.deleteMany({ where });
      await tx.lease.deleteMany({ where });
      await tx.delegator.deleteMany({ where });
      await tx.task.deleteMany({ where: { id: { in: ids } } });
    },
  };
}

function endedRuns(before: Date): Family {
  return {
    table: sql`"Run"`,
    among: sql`true`,
    // A task that it delegated inherits its budget. Few runs have one, which spares the rest the search.
    isDue: sql`x."endedAt" < ${before} AND (x."budgetNanos" IS NULL
      OR NOT EXISTS (SELECT 1 FROM "Delegator" d WHERE d.project = x.project AND d."runId" = x.id))`,
    async remove(tx, ids) {
      const where = { runId: { in: ids } };
      await tx.runUsage.deleteMany({ where });
      await tx.runTally.deleteMany({ where });
      await tx.run.deleteMany({ where: { id: { in: ids } } });
    },
  };
}

/** It pages through the old rows, so that a statement reads few however many of them must stay. */
async function removeFamilies({ db }: Core, family: Family, before: Date, stopping: AbortSignal) {
  const { table, among, isDue } = family;
  for (let cursor = ""; !stopping.aborted; await sleep(REST_MS)) {
    const page = await db.prisma.$queryRaw<{ id: string }[]>`SELECT id FROM ${table}
      WHERE ${among} AND id > ${cursor} AND id < ${firstIdAt(before.getTime())} ORDER BY id LIMIT ${BATCH_ROWS}`;
    const last = page.at(-1);
    if (!last) return;
    cursor = last.id;
    await db.transaction(async (tx) => {
      // No retry or hold can come between the check and the deletion.
      await db.sql.lockPolicy(tx, "shared");
      const due = await tx.$queryRaw<{ id: string }[]>`SELECT id FROM ${table} x
        WHERE id ${db.sql.isAnyOf(page.map(({ id }) => id))} AND ${among} AND ${isDue} ${db.sql.skipLocked}`;
      if (due.length > 0)
        await family.remove(
          tx,
          due.map(({ id }) => id),
        );
    });
  }
}

/** Deletes work that is long over, and names that nothing refers to. What they cost stays in the totals. */
export async function pruneWork(core: Core, stopping: AbortSignal): Promise<void> {
  const { db, clock, config } = core;
  const nowMs = (await db.now(db.prisma, clock)).getTime();
  const silentSince = new Date(nowMs - config.retentionDays * DAY_MS);
  const before = new Date(nowMs - Math.max(config.retentionDays, WORK_KEPT_DAYS) * DAY_MS);
  const tasks = [sql`'completed'`, sql`'cancelled'`].map((state) => finishedTasks(state, before));
  for (const family of [...tasks, endedRuns(before)]) await removeFamilies(core, family, before, stopping);

  const names = (table: Sql, where: Sql) =>
    sql`(project, name) NOT IN (SELECT project, agent FROM ${table} WHERE project IS NOT NULL AND agent IS NOT NULL AND ${where})`;
  await deleteInBatches(core, stopping, [
    {
      table: "Agent",
      by: "project",
      where: sql`COALESCE("lastSeenAt", "createdAt") < ${silentSince} AND ${names(sql`"Pin"`, sql`true`)}
        AND ${names(sql`"Key"`, sql`"revokedAt" IS NULL`)} AND ${names(sql`"Hold"`, sql`"releasedAt" IS NULL`)}`,
    },
    { table: "CrossingReport", by: "project", where: sql`at < ${before}` },
    {
      table: "Alert",
      by: "closedAt",
      // An alert is also what keeps its finding from being raised again, so only those of a past time can go.
      where: sql`"closedAt" < ${before} AND (
        kind IN ('agents_stalled', 'unusual_spend', 'free_model_charged', 'charge_past_reservation',
          'task_budget', 'run_budget')
        OR (kind IN ('budget_low', 'budget_exhausted') AND key NOT LIKE '%:total:%')
        OR (kind = 'incident_opened' AND NOT EXISTS (
          SELECT 1 FROM "Incident" i WHERE i.id = "incidentId" AND key = 'incident_opened:' || i."openingId")))`,
    },
  ]);
}
