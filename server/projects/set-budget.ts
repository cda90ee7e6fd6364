import { accountOf, BUDGET_PERIODS, type BudgetPeriod } from "@/common/budgets";
import { toUsd } from "@/common/money";
import { type Actor, authorize } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import type { Tx } from "@/server/db/types";

const KIND = { action: "budget.set", permission: "ceilings:tighten", topic: "projects" } as const;

/** Null is unlimited. */
export type BudgetSetting = { limitNanos: bigint; per: BudgetPeriod } | null;

/** The same amount for a shorter period allows more. */
function loosens(from: BudgetSetting, to: BudgetSetting): boolean {
  if (!from || !to) return from !== null;
  const isShorter = BUDGET_PERIODS.indexOf(to.per) < BUDGET_PERIODS.indexOf(from.per);
  return to.limitNanos > from.limitNanos || (isShorter && to.limitNanos > 0n);
}

function forAudit(budget: BudgetSetting) {
  return { budget: budget ? `$${toUsd(budget.limitNanos)} per ${budget.per}` : "unlimited" };
}

/** The part of a change that replaces a budget. Returns its audit entries. */
export async function writeBudget(tx: Tx, actor: Actor, project: string | undefined, budget: BudgetSetting) {
  const account = accountOf(project);
  const previous = await tx.budget.findUnique({ where: { account } });
  if (previous?.limitNanos === budget?.limitNanos && previous?.per === budget?.per) return [];
  if (loosens(previous, budget)) authorize(actor, "policy:manage");
  if (budget) await tx.budget.upsert({ where: { account }, create: { account, ...budget }, update: budget });
  else await tx.budget.delete({ where: { account } });
  return [{ subject: project ?? "fleet", before: forAudit(previous), after: forAudit(budget) }];
}

/** Replaces the budget of a project or, without one, of the fleet. What its period has seen so far counts. */
export function setBudget(
  core: Core,
  actor: Actor,
  { project, budget }: { project?: string; budget: BudgetSetting },
) {
  return change(core, actor, KIND, async (tx) => {
    if (project) await requireProject(tx, project);
    return { result: undefined, audit: await writeBudget(tx, actor, project, budget) };
  });
}
