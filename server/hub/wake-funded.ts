import type { Budget } from "@/common/budgets";
import type { Core } from "@/server/access/core";
import { readBalances } from "@/server/ledger/queries/read-balances";

/** Lets agents claim the tasks that wait for a budget, once a new period or a higher limit has made room. */
export async function wakeFunded(
  { db, events }: Core,
  projects: ReadonlyMap<string, { budgets: readonly Budget[] }>,
  today: string,
): Promise<void> {
  const waiting = await db.prisma.task.groupBy({
    by: "project",
    where: { neededNanos: { not: null } },
    _min: { neededNanos: true },
  });
  for (const { project, _min } of waiting) {
    const balances = await readBalances(db.prisma, projects.get(project)?.budgets ?? [], today);
    const lefts = balances.map(({ limitNanos, spentNanos }) => limitNanos - spentNanos);
    if (lefts.some((leftNanos) => leftNanos < (_min.neededNanos ?? 0n))) continue;
    await db.prisma.task.updateMany({
      where: { project, neededNanos: { not: null }, AND: lefts.map((lte) => ({ neededNanos: { lte } })) },
      data: { isReady: true, neededNanos: null },
    });
    events.announce("tasks");
  }
}
