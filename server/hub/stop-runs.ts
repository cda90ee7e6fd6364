import type { Actor } from "@/server/access/actor";
import { type Sql, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { endRuns } from "./end-runs";
import { lockRunsAmongLive } from "./lock-runs";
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
export async function stopRuns(turn: Turn, by: Actor, hold: Row.Hold): Promise<void> {
  if (hold.mode !== "stop") return;
  const runs = await lockRunsAmongLive(turn, coveredBy(hold));
  await endRuns(
    turn,
    runs.map((run) => ({ run, by, ending: "held", holdId: hold.id })),
  );
}
