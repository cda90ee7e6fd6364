import type { Budget } from "@/common/budgets";
import type { Tx } from "@/server/db/types";
import { periodOf } from "@/server/ledger/periods";

/** Adds what each account has spent and reserved in the period that `today` falls in. */
export async function readBalances<Account extends Pick<Budget, "account" | "per">>(
  tx: Tx,
  accounts: readonly Account[],
  today: string,
) {
  if (accounts.length === 0) return [];
  const rows = await tx.spend.findMany({
    where: {
      account: { in: [...new Set(accounts.map(({ account }) => account))] },
      period: { in: [...new Set(accounts.map(({ per }) => periodOf(today, per)))] },
    },
  });
  const byKey = new Map(rows.map((row) => [`${row.period} ${row.account}`, row]));
  return accounts.map((each) => {
    const period = periodOf(today, each.per);
    const { spentNanos = 0n, reservedNanos = 0n } = byKey.get(`${period} ${each.account}`) ?? {};
    return { ...each, period, spentNanos, reservedNanos };
  });
}
