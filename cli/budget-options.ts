import { type Command, Option } from "commander";
import { BUDGET_PERIODS, type BudgetPeriod, PER_WORDS, PERIOD_WORDS } from "@/common/budgets";
import { Problem } from "@/common/errors";
import type { Inputs, Outputs } from "@/server/api/trpc/router";

export type BudgetOptions = { budget?: string; per?: BudgetPeriod };
type Money = Omit<Outputs["budgets"]["fleet"], "timeZone">;

export function withBudgetOptions(command: Command): Command {
  return command
    .option(
      "--budget <usd>",
      'the most that may be spent, in US dollars, or "unlimited"; 0 allows no paid call',
    )
    .addOption(new Option("--per <period>", "the period of the budget").choices(BUDGET_PERIODS));
}

/** Null is unlimited, and undefined leaves the budget as it is. */
export function readBudget({ budget, per }: BudgetOptions): Inputs["budgets"]["set"]["budget"] | undefined {
  if (budget?.trim().toLowerCase() === "unlimited") return null;
  if (budget !== undefined && per) return { limitUsd: budget, per };
  if (per) throw new Problem("invalid", "--per needs --budget, with an amount of US dollars.");
  if (budget === undefined) return undefined;
  if (/^\$?0+(\.0*)?$/.test(budget.trim())) return { limitUsd: "0", per: "total" };
  throw new Problem("invalid", "--budget needs --per day, --per month or --per total.");
}

export function describeMoney({ budget, spentUsd, reservedUsd, unpriced }: Money): string {
  const limit = budget
    ? `$${budget.limitUsd} ${PER_WORDS[budget.per]}, of which $${budget.spentUsd} is spent ${PERIOD_WORDS[budget.per]}`
    : "unlimited";
  const unknown = unpriced > 0 ? `, not counting attempts without a price (${unpriced})` : "";
  return `Budget   ${limit}\nReserved $${reservedUsd}\nSpent    $${spentUsd} in all${unknown}`;
}
