import { z } from "zod";
import { projectNameSchema } from "@/common/schemas";
import { type Ending, OPEN_STATES } from "@/common/tasks";
import type { Tx } from "@/server/db/types";
import { periodInput, pointsOut, readPeriod, toPoints } from "@/server/ledger/queries/period";

const SERIES: Partial<Record<Ending, string>> = {
  completed: "completed",
  waiting: "waiting",
  failed: "failed",
  expired: "failed",
  stalled: "failed",
};

export const throughputInput = periodInput.extend({ project: projectNameSchema.optional() });

export const throughputOut = z.object({
  /** Executions that ended: `completed`, `waiting`, `failed`, or `interrupted` through no fault of the task. */
  points: pointsOut,
  /** Tasks that are in each state now. */
  open: z.partialRecord(z.enum(OPEN_STATES), z.number()),
});

export async function chartExecutions(
  tx: Tx,
  { project, ...input }: z.infer<typeof throughputInput>,
  nowMs: number,
) {
  const period = await readPeriod(tx, input, nowMs);
  const [groups, open] = await Promise.all([
    tx.executionRollup.groupBy({
      by: ["start", "ending"],
      where: { ...period.rollups, project },
      _sum: { count: true },
    }),
    tx.task.groupBy({ by: ["state"], where: { project, state: { in: [...OPEN_STATES] } }, _count: true }),
  ]);
  const counts = groups.map(({ start, ending, _sum }) => ({
    at: start,
    key: SERIES[ending] ?? "interrupted",
    count: _sum.count ?? 0,
  }));
  return {
    points: toPoints(period, counts),
    open: Object.fromEntries(open.map(({ state, _count }) => [state, _count])),
  };
}
