import { LOW_PERCENT, PER_WORDS } from "@/common/budgets";
import { cn } from "@/components/ui/cn";
import { formatUsd } from "@/components/ui/format";
import type { Limit } from "./use-budget-draft";

export function describeLimit(budget: Limit): string {
  return budget ? `${formatUsd(budget.limitUsd)} ${PER_WORDS[budget.per]}` : "Unlimited";
}

/** How much of a budget is spent. One of zero has nothing to show. */
export function BudgetBar({ limitUsd, spentUsd }: { limitUsd: string; spentUsd: string }) {
  if (Number(limitUsd) === 0) return null;
  const percent = Math.min(100, (Number(spentUsd) / Number(limitUsd)) * 100);
  return (
    <div aria-hidden className="h-1.5 overflow-clip rounded-full bg-fg/8">
      <div
        className={cn(
          "h-full rounded-full",
          percent >= 100 ? "bg-danger" : percent >= LOW_PERCENT ? "bg-paid-fill" : "bg-accent",
        )}
        style={{ width: `${percent}%` }}
      />
    </div>
  );
}
