import { OPEN_STATES } from "@/common/tasks";
import { type Sql, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { endExecutions } from "./end-executions";
import { lockAmongLive } from "./lock-executions";
import { type Author, auditTasks, type Turn } from "./task-audit";

type Source = "keyId" | "runId" | "fromTaskId";

const COLUMNS: Record<Source, Sql> = {
  keyId: sql`"keyId"`,
  runId: sql`"runId"`,
  fromTaskId: sql`"fromTaskId"`,
};

/** Cancels the open work delegated from a key, a run or a task, in the change that revokes or cancels that. */
export async function cancelDelegated(turn: Turn, by: Author, source: Source, id: string): Promise<void> {
  const { core, tx, now } = turn;
  const delegated = sql`(SELECT "taskId" FROM "Delegator" WHERE ${COLUMNS[source]} = ${id})`;
  const executions = await lockAmongLive(turn, sql`l."liveTaskId" IN ${delegated}`);
  await endExecutions(
    turn,
    executions.map((execution) => ({ execution, by, ending: "cancelled" })),
  );
  const cancelled = await tx.$queryRaw<Pick<Row.Task, "id">[]>`
    UPDATE "Task" SET state = 'cancelled', "isReady" = false, "readyAt" = NULL, "neededNanos" = NULL,
      "updatedAt" = ${now}
    WHERE id IN ${delegated} AND state ${core.db.sql.isAnyOf([...OPEN_STATES])} RETURNING id`;
  if (cancelled.length === 0) return;
  const after = { state: "cancelled", delegatedBy: { [source]: id } };
  await auditTasks(
    turn,
    cancelled.map((task) => ({ by, action: "task.cancel", taskId: task.id, after })),
  );
  await core.events.append(tx, { topic: "tasks", revision: null, subjects: [] });
}
