import { useState } from "react";
import type { BudgetPeriod } from "@/common/budgets";
import { readTypedUsd } from "@/common/money";

/** Null is unlimited. */
export type Limit = { limitUsd: string; per: BudgetPeriod } | null;

/** Drops what the server added to a budget, so that it can be sent back. */
export function limitOf(budget: Limit): Limit {
  return budget && { limitUsd: budget.limitUsd, per: budget.per };
}

/** A budget being typed. It starts on a limit, so that unlimited is always a choice that someone made. */
export function useBudgetDraft(opened: Limit) {
  const [draft, setDraft] = useState({
    isUnlimited: false,
    limitUsd: opened?.limitUsd ?? "",
    per: opened?.per ?? "day",
  });
  const { isUnlimited, ...limit } = draft;
  return {
    ...draft,
    change: (fields: Partial<typeof draft>) => setDraft({ ...draft, ...fields }),
    budget: isUnlimited ? null : limit,
    /** Undefined until the amount can be read. */
    limitNanos: readTypedUsd(limit.limitUsd).nanos,
    isComplete: isUnlimited || limit.limitUsd.trim() !== "",
  };
}

export type BudgetDraft = ReturnType<typeof useBudgetDraft>;
