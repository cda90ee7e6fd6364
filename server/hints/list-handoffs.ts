import { z } from "zod";
import { pageShape } from "@/common/schemas";
import { toPage } from "@/server/db/page";
import type { Tx } from "@/server/db/types";
import { taskDescriber, taskOut } from "@/server/hub/queries/list-tasks";
import type { Standing } from "@/server/hub/queries/why-queued";

export const handoffsInput = z.object(pageShape);
export const handoffOut = taskOut.extend({ from: z.string() });

/** Delegated tasks, newest first. */
export async function listHandoffs(
  tx: Tx,
  { cursor, limit }: z.infer<typeof handoffsInput>,
  standing: Standing,
) {
  const delegators = await tx.delegator.findMany({
    where: { depth: 0, taskId: { lt: cursor ?? undefined } },
    orderBy: { taskId: "desc" },
    take: limit + 1,
  });
  const senders = new Map(delegators.map(({ taskId, agent }) => [taskId, agent]));
  const tasks = await tx.task.findMany({
    where: { id: { in: [...senders.keys()] } },
    omit: { input: true, result: true },
    orderBy: { id: "desc" },
  });
  const describe = await taskDescriber(tx, tasks, standing);
  return toPage(
    tasks.map((task) => ({ ...describe(task), from: senders.get(task.id) ?? "" })),
    limit,
  );
}
