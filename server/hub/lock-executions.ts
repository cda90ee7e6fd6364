import { type Sql, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import type { Turn } from "./task-audit";

/** A live lease, with its task's tally. */
export type Execution = Pick<
  Row.Lease,
  | "id"
  | "hash"
  | "taskId"
  | "project"
  | "agent"
  | "keyId"
  | "ownLogin"
  | "renewedAt"
  | "activeAt"
  | "nudges"
  | "nudgedAt"
> &
  Pick<Row.Task, "attempts" | "returns">;

/**
 * The fence: whoever ends a lease gets it from here, so only a live one is ever ended, and by one writer.
 * `where` speaks of the lease as `l`. Every writer locks leases in this order, so none deadlocks another.
 */
export function lockExecutions({ core, tx }: Turn, where: Sql): Promise<Execution[]> {
  return tx.$queryRaw<Execution[]>`
    SELECT l.id, l.hash, l."taskId", l.project, l.agent, l."keyId", l."ownLogin", l."renewedAt", l."activeAt",
      l.nudges, l."nudgedAt", t.attempts, t.returns
    FROM "Lease" l JOIN "Task" t ON t.id = l."liveTaskId"
    WHERE ${where} ORDER BY l."taskId" ${core.db.sql.forUpdate}`;
}

/** `lockExecutions` for a condition that names no lease or task. It reads the index of live leases, and none of their history. */
export function lockAmongLive(turn: Turn, where: Sql): Promise<Execution[]> {
  return lockExecutions(turn, sql`l.ending IS NULL AND (${where})`);
}
