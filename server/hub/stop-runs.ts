import type { Actor } from "@/server/access/actor";
import { type Sql, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { endRuns } from "./end-runs";
import { lockRunsAmongLive } from "./lock-runs";
import type { Turn } from "./task-audit";

function coveredBy({ scope, project, agent, taskId }: Row.Hold): Sql {
  if (scope === "fleet") return sql`true`;
  if (scope === "task") return sql`l."liveTaskId" = ${taskId}`;
  return scope === "project"
    ? sql`l.project = ${project}`
    : sql`l.project = ${project} AND l.agent = ${agent}`;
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
