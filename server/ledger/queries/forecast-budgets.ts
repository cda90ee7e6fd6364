import type { Budget } from "@/common/budgets";
import { groupBy } from "@/common/group-by";
import { daysBetween } from "@/common/ranges";
import type { Tx } from "@/server/db/types";
import { DAY_MS, dayAt, daysUpTo, sinceMidnightMs } from "@/server/ledger/periods";
import { readBalances } from "./read-balances";

const PACE_DAYS = 7;
/** One call just after midnight says little about the day. */
const MIN_OBSERVED_MS = 3_600_000;
const HORIZON_MS = 365 * DAY_MS;

function daysLeftInMonth(today: string): number {
  const day = new Date(today);
  return new Date(Date.UTC(day.getUTCFullYear(), day.getUTCMonth() + 1, 0)).getUTCDate() - day.getUTCDate();
}

/** Each budget's balance, and where it is heading: a daily one at today's pace, the others at the last week's. */
export async function forecastBudgets<Each extends Omit<Budget, "owner">>(
  tx: Tx,
  budgets: readonly Each[],
  nowMs: number,
  timeZone: string,
) {
  const today = dayAt(nowMs, timeZone);
  const todayMs = sinceMidnightMs(nowMs, timeZone);
  const week = daysUpTo(today, PACE_DAYS);
  const [balances, lately] = await Promise.all([
    readBalances(tx, budgets, today),
    tx.spend.findMany({
      where: {
        account: { in: budgets.map(({ account }) => account) },
        period: { in: [...week, "total"] },
      },
      orderBy: { period: "asc" },
    }),
  ]);
  const daysOf = groupBy(lately, ({ account }) => account);

  return balances.map((balance) => {
    const { account, per, limitNanos, spentNanos } = balance;
    const rows = daysOf.get(account) ?? [];
    const days = rows.filter(({ period }) => (per === "day" ? period === today : period !== "total"));
    const latelyNanos = days.reduce((sum, day) => sum + day.spentNanos, 0n);
    // Quiet days count, except those before an account's first spend.
    const everNanos = rows.find(({ period }) => period === "total")?.spentNanos ?? 0n;
    const spentEarlier = per !== "day" && everNanos > latelyNanos;
    const firstDay = (spentEarlier ? week[0] : days[0]?.period) ?? today;
    const observedMs = daysBetween(firstDay, today) * DAY_MS + todayMs;
    const nanosPerMs = Number(latelyNanos) / Math.max(observedMs, MIN_OBSERVED_MS);
    const restMs =
      per === "total" ? HORIZON_MS : (per === "day" ? 1 : daysLeftInMonth(today) + 1) * DAY_MS - todayMs;
    const lastsMs = Number(limitNanos - spentNanos) / nanosPerMs;
    return {
      ...balance,
      projectedNanos: per === "total" ? null : spentNanos + BigInt(Math.round(nanosPerMs * restMs)),
      runsOutAt: lastsMs > 0 && lastsMs < restMs ? new Date(nowMs + lastsMs) : null,
    };
  });
}
