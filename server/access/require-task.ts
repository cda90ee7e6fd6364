import { Problem } from "@/common/errors";
import type { Row, Tx } from "@/server/db/types";

export async function requireTask(tx: Tx, id: string): Promise<Row.Task> {
  const task = await tx.task.findUnique({ where: { id } });
  if (!task)
    throw new Problem("not_found", `No task has the id "${id}". "lanekeeper task list" shows the ids.`);
  return task;
}
