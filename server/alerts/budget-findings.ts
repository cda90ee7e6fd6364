import { type Budget, LOW_PERCENT, PER_WORDS, projectOf } from "@/common/budgets";
import type { Tx } from "@/server/db/types";
import { periodOf } from "@/server/ledger/periods";
import { readBalances } from "@/server/ledger/queries/read-balances";
import type { Shortfall } from "@/server/ledger/records";
import type { Finding } from "./alerts";
import { dollars } from "./dollars";

type Limit = Omit<Budget, "owner">;

/** Follows the period in a key. A budget that is raised and runs out again is a new finding. */
export function termsOf({ account, limitNanos, per }: Limit): string {
  return `:${limitNanos}:${per}:${account}`;
}

/** Starts a sentence. */
export function spenderOf(account: string): string {
  const project = projectOf(account);
  return project === null ? "The fleet" : `The project "${project}"`;
}

function finding(kind: Finding["kind"], budget: Limit, today: string, deed: string, rest = ""): Finding {
  const { account, limitNanos, per } = budget;
  return {
    kind,
    which: periodOf(today, per) + termsOf(budget),
    project: projectOf(account),
    message: `${spenderOf(account)} ${deed} its budget of ${dollars(limitNanos)} ${PER_WORDS[per]}${rest}.`,
  };
}

export function describeShortfall({ neededNanos, leftNanos }: Shortfall): string {
  return `a call needed ${dollars(neededNanos)} of headroom, and ${dollars(leftNanos)} was left`;
}

/** A call is refused at its worst case, so a budget mostly runs out before all of it is spent. */
export function refusalFinding(shortfall: Shortfall, today: string): Finding {
  const rest = `: ${describeShortfall(shortfall)}`;
  return finding("budget_exhausted", shortfall.budget, today, "has run short of", rest);
}

/** A budget of zero is a decision, and no finding. */
export async function findBudgetFindings(
  tx: Tx,
  budgets: readonly Limit[],
  today: string,
): Promise<Finding[]> {
  return (await readBalances(tx, budgets, today)).flatMap((balance) => {
    const percent = balance.limitNanos > 0n ? (balance.spentNanos * 100n) / balance.limitNanos : 0n;
    if (percent >= 100) return finding("budget_exhausted", balance, today, "has spent all of");
    return percent >= LOW_PERCENT
      ? finding("budget_low", balance, today, `has passed ${LOW_PERCENT}% of`)
      : [];
  });
}
