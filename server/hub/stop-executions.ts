import type { Actor } from "@/server/access/actor";
import { type Sql, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { endExecutions } from "./end-executions";
import { lockAmongLive } from "./lock-executions";
import type { Turn } from "./task-audit";

function coveredBy({ scope, project, agent, taskId }: Row.Hold): Sql {
  if (scope === "fleet") return sql`true`;
  if (scope === "project") return sql`l.project = ${project}`;
  const delegated = (by: Sql) =>
    sql`EXISTS (SELECT 1 FROM "Delegator" d WHERE d."taskId" = l."taskId" AND ${by})`;
  return scope === "task"
    ? sql`l."liveTaskId" = ${taskId} OR ${delegated(sql`d."fromTaskId" = ${taskId}`)}`
    : sql`l.project = ${project} AND (l.agent = ${agent} OR ${delegated(sql`d.agent = ${agent}`)})`;
}

/** Ends the leases that a `stop` hold covers, in the transaction that places it. */
export async function stopExecutions(turn: Turn, by: Actor, hold: Row.Hold): Promise<void> {
  if (hold.mode !== "stop") return;
  const executions = await lockAmongLive(turn, coveredBy(hold));
  await endExecutions(
    turn,
    executions.map((execution) => ({ execution, by, ending: "held", holdId: hold.id })),
  );
}
