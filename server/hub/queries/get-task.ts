import { z } from "zod";
import { timeOut } from "@/common/schemas";
import { ENDING_NAMES } from "@/common/tasks";
import { requireTask } from "@/server/access/require-task";
import type { Tx } from "@/server/db/types";
import { holdsOn } from "@/server/holds/active-holds";
import { taskDescriber, taskOut, toUsageOut, usageOut } from "./list-tasks";
import type { Standing } from "./why-queued";

const EXECUTIONS_SHOWN = 20;

const executionOut = z.object({
  id: z.string(),
  agent: z.string(),
  ownLogin: z.boolean(),
  claimedAt: timeOut,
  endedAt: timeOut.nullable(),
  ending: z.enum(ENDING_NAMES).nullable(),
  nudges: z.number(),
  result: z.unknown(),
  ...usageOut,
});

export const taskDetailOut = taskOut.extend({
  input: z.string().nullable(),
  result: z.unknown(),
  /** The latest, newest first. */
  executions: z.array(executionOut),
});

export async function getTask(tx: Tx, id: string, standing: Standing) {
  const stored = await requireTask(tx, id);
  const [describe, leases] = await Promise.all([
    taskDescriber(tx, [stored], standing),
    tx.lease.findMany({ where: { taskId: id }, orderBy: { id: "desc" }, take: EXECUTIONS_SHOWN }),
  ]);
  const usages = await tx.leaseUsage.findMany({
    where: { leaseId: { in: leases.map((lease) => lease.id) } },
  });
  const executions = leases.map((lease) => ({
    ...lease,
    ...toUsageOut(usages.find(({ leaseId }) => leaseId === lease.id)),
    result: JSON.parse(lease.result ?? "null"),
  }));
  const agent = leases.find(({ ending }) => !ending)?.agent ?? null;
  const holds = holdsOn(standing.holds, { project: stored.project, agent, taskId: id }, standing.nowMs);
  return { ...describe(stored), result: JSON.parse(stored.result ?? "null"), executions, holds };
}
