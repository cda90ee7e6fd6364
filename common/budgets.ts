export const BUDGET_PERIODS = ["day", "month", "total"] as const;
export type BudgetPeriod = (typeof BUDGET_PERIODS)[number];

export interface Budget {
  /** Whose spend counts against it: `fleet`, `project:NAME`, `task:ID` or `run:ID`. */
  readonly account: string;
  /** Completes "the budget of …". */
  readonly owner: string;
  readonly limitNanos: bigint;
  readonly per: BudgetPeriod;
}

/** Follows an amount. */
export const PER_WORDS: Record<BudgetPeriod, string> = { day: "a day", month: "a month", total: "in total" };
/** Follows what a period has spent. */
export const PERIOD_WORDS: Record<BudgetPeriod, string> = {
  day: "today",
  month: "this month",
  total: "so far",
};

export const FLEET_ACCOUNT = "fleet";

/** The account of a project or, without one, of the fleet. */
export function accountOf(project: string | null | undefined): string {
  return project ? `project:${project}` : FLEET_ACCOUNT;
}

/** The reverse of `accountOf`. */
export function projectOf(account: string): string | null {
  return account === FLEET_ACCOUNT ? null : account.slice(account.indexOf(":") + 1);
}

/** The share of a budget at which its owner is warned. */
export const LOW_PERCENT = 80;

/** The budget that a task or a run may have for itself, as a list for its grant. */
export function ownBudget(kind: "task" | "run", id: string, limitNanos: bigint | null): Budget[] {
  return limitNanos === null
    ? []
    : [{ account: `${kind}:${id}`, owner: `this ${kind}`, limitNanos, per: "total" }];
}
