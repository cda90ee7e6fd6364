import { Problem } from "@/common/errors";
import type { Tx } from "@/server/db/types";
import { getTask } from "@/server/hub/queries/get-task";
import type { Standing } from "@/server/hub/queries/why-queued";
import type { Sender } from "./delegate";

export type FoundHandoff = Awaited<ReturnType<typeof findHandoff>>;

/** A task that this agent delegated, or that an earlier execution of its own task did. */
export async function findHandoff(tx: Tx, sender: Sender, taskId: string, standing: Standing) {
  const { project, agent, taskId: fromTaskId } = sender;
  const senders = fromTaskId ? [{ agent }, { fromTaskId }] : [{ agent }];
  if (!(await tx.delegator.count({ where: { taskId, project, OR: senders } })))
    throw new Problem("not_found", `${agent} has delegated no task ${taskId}.`);
  return getTask(tx, taskId, standing);
}
