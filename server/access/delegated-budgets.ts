import { type Budget, ownBudget } from "@/common/budgets";
import type { Tx } from "@/server/db/types";

/** The budgets of the tasks and runs from which a task was delegated. What it spends counts against each. */
export async function delegatedBudgets(tx: Tx, taskId: string): Promise<Budget[]> {
  const delegators = await tx.delegator.findMany({ where: { taskId } });
  if (delegators.length === 0) return [];
  const named = (column: "fromTaskId" | "runId") => ({
    where: { id: { in: delegators.flatMap((delegator) => delegator[column] ?? []) } },
    select: { id: true, budgetNanos: true },
  });
  const [tasks, runs] = await Promise.all([
    tx.task.findMany(named("fromTaskId")),
    tx.run.findMany(named("runId")),
  ]);
  const inherit = (kind: "task" | "run", rows: typeof tasks) =>
    rows
      .flatMap(({ id, budgetNanos }) => ownBudget(kind, id, budgetNanos))
      .map((budget) => ({ ...budget, owner: `the ${kind} that delegated this task` }));
  return [...inherit("task", tasks), ...inherit("run", runs)];
}
