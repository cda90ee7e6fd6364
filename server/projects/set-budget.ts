import { accountOf, BUDGET_PERIODS, type BudgetPeriod, PER_WORDS } from "@/common/budgets";
import { toUsd } from "@/common/money";
import { type Actor, authorize } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import type { Tx } from "@/server/db/types";
import { staleEdit } from "./stale-edit";

const KIND = { action: "budget.set", permission: "ceilings:tighten", topic: "projects" } as const;

/** Null is unlimited. */
type BudgetSetting = { limitNanos: bigint; per: BudgetPeriod } | null;

/** The same amount for a shorter period allows more. */
function loosens(from: BudgetSetting, to: BudgetSetting): boolean {
  if (!from || !to) return from !== null;
  const isShorter = BUDGET_PERIODS.indexOf(to.per) < BUDGET_PERIODS.indexOf(from.per);
  return to.limitNanos > from.limitNanos || (isShorter && to.limitNanos > 0n);
}

function describe(budget: BudgetSetting): string {
  return budget ? `$${toUsd(budget.limitNanos)} ${PER_WORDS[budget.per]}` : "unlimited";
}

interface BudgetEdit {
  /** Without one, the budget is the fleet's. */
  project?: string;
  budget: BudgetSetting | undefined;
  /** The budget that the author saw. */
  expected?: BudgetSetting;
}

/** A budget that is set together with a ceiling. Left out, it stays as it is. */
export interface Funding {
  budget?: BudgetSetting;
  expectedBudget?: BudgetSetting;
}

/** The part of a change that replaces a budget. Returns its audit entries. */
export async function writeBudget(tx: Tx, actor: Actor, { project, budget, expected }: BudgetEdit) {
  if (budget === undefined) return [];
  const account = accountOf(project);
  const subject = project ?? "fleet";
  const previous = await tx.budget.findUnique({ where: { account } });
  const [before, after] = [describe(previous), describe(budget)];
  if (before === after) return [];
  if (expected !== undefined && describe(expected) !== before)
    throw await staleEdit(tx, KIND.action, subject, `changed the budget to ${before}`);
  if (loosens(previous, budget)) authorize(actor, "policy:manage");
  if (budget) await tx.budget.upsert({ where: { account }, create: { account, ...budget }, update: budget });
  else await tx.budget.delete({ where: { account } });
  return [{ action: KIND.action, subject, before: { budget: before }, after: { budget: after } }];
}

/** What the budget's period has seen so far counts against it. */
export function setBudget(core: Core, actor: Actor, edit: BudgetEdit) {
  return change(core, actor, KIND, async (tx) => {
    if (edit.project) await requireProject(tx, edit.project);
    const audit = await writeBudget(tx, actor, edit);
    return { result: { isBudgetChanged: audit.length > 0 }, audit };
  });
}
