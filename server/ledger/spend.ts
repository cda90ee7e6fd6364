import { accountOf, BUDGET_PERIODS, type Budget, FLEET_ACCOUNT } from "@/common/budgets";
import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { DirectWork, Row } from "@/server/db/types";
import { periodOf } from "./periods";
import type { Booking, Shortfall, WriteAhead } from "./records";

const SPEND: BulkTable<Row.Spend> = {
  name: "Spend",
  columns: {
    account: ["text", "key"],
    period: ["text", "key"],
    spentNanos: ["bigint", "add"],
    reservedNanos: ["bigint", "add"],
  },
};

interface Movement extends Booking {
  spentNanos: bigint;
  reservedNanos: bigint;
}

/** Every row that an attempt counts in. */
function rowsOf({ call, attempt }: Booking): { account: string; period: string }[] {
  const own = call.accounts ? (JSON.parse(call.accounts) as string[]) : [];
  const periods = BUDGET_PERIODS.map((per) => periodOf(attempt.day ?? "", per));
  return [
    ...[FLEET_ACCOUNT, accountOf(call.project)].flatMap((account) =>
      periods.map((period) => ({ account, period })),
    ),
    ...own.map((account) => ({ account, period: "total" })),
  ];
}

/** Most movements of a batch touch the same rows, so they are summed before they are spread over them. */
function toRows(movements: Movement[]): Row.Spend[] {
  const sums = new Map<string, Movement>();
  for (const movement of movements) {
    const key = `${movement.attempt.day}${movement.call.accounts}${movement.call.project}`;
    const sum = sums.get(key);
    if (!sum) sums.set(key, { ...movement });
    else {
      sum.spentNanos += movement.spentNanos;
      sum.reservedNanos += movement.reservedNanos;
    }
  }
  const spread = (sum: Movement) =>
    rowsOf(sum).map((row) => ({ ...row, spentNanos: sum.spentNanos, reservedNanos: sum.reservedNanos }));
  return sumByKey(SPEND, [...sums.values()].flatMap(spread));
}

function reserving({ call, attempt }: Booking, sign: bigint): Movement {
  return { call, attempt, spentNanos: 0n, reservedNanos: sign * (attempt.reservedNanos ?? 0n) };
}

function shortOf(
  budget: Budget,
  { spentNanos, reservedNanos }: Row.Spend,
  neededNanos: bigint,
): Shortfall | undefined {
  const leftNanos = budget.limitNanos - spentNanos;
  if (leftNanos > 0n && reservedNanos + neededNanos <= leftNanos) return undefined;
  const isBusy = leftNanos > 0n && neededNanos <= leftNanos;
  return { budget, neededNanos, leftNanos: leftNanos > 0n ? leftNanos : 0n, isBusy };
}

/** Grants the requests in the order of their arrival. `totals` already holds all of them, as if granted. */
function judge(requests: WriteAhead[], totals: Row.Spend[]): Map<WriteAhead, Shortfall> {
  const byKey = new Map(totals.map((row) => [`${row.period} ${row.account}`, row]));
  const totalOf = (row: { account: string; period: string }) =>
    byKey.get(`${row.period} ${row.account}`) as Row.Spend;
  const budgetTotal = ({ attempt }: WriteAhead, { account, per }: Budget) =>
    totalOf({ account, period: periodOf(attempt.day ?? "", per) });
  const shortfalls = new Map<WriteAhead, Shortfall>();
  if (
    requests.every((request) =>
      request.budgets.every((budget) => !shortOf(budget, budgetTotal(request, budget), 0n)),
    )
  )
    return shortfalls;

  const add = (movements: Movement[]) => {
    for (const row of toRows(movements)) totalOf(row).reservedNanos += row.reservedNanos;
  };
  add(requests.map((request) => reserving(request, -1n)));
  for (const request of requests) {
    const short = request.budgets.flatMap(
      (budget) => shortOf(budget, budgetTotal(request, budget), request.attempt.reservedNanos ?? 0n) ?? [],
    );
    const worst = short.find(({ isBusy }) => !isBusy) ?? short[0];
    if (worst) shortfalls.set(request, worst);
    else add([reserving(request, 1n)]);
  }
  return shortfalls;
}

/**
 * Books what settled, and reserves for the attempts that fit their budgets. Returns those that do not,
 * and the statements still to run.
 * The first statement locks the rows until the commit, so no other replica can spend the same headroom.
 */
export async function bookSpend(
  db: Database,
  query: Parameters<DirectWork>[0],
  settled: Booking[],
  writeAheads: WriteAhead[],
) {
  const requests = writeAheads.filter(({ budgets }) => budgets.length > 0);
  const movements = [
    ...settled
      .filter(({ attempt }) => attempt.costNanos || attempt.reservedNanos)
      .map((booking) => ({ ...reserving(booking, -1n), spentNanos: booking.attempt.costNanos ?? 0n })),
    ...requests.map((request) => reserving(request, 1n)),
  ];
  const statements = db.upserting(SPEND, toRows(movements));
  const [booking] = statements;
  if (!booking || requests.length === 0) return { statements, shortfalls: new Map<WriteAhead, Shortfall>() };

  const stored = (await query({ ...booking, sql: `${booking.sql} RETURNING *` })) as Row.Spend[];
  // PostgreSQL's driver gives them as text.
  const totals = stored.map((row) => ({
    ...row,
    spentNanos: BigInt(row.spentNanos),
    reservedNanos: BigInt(row.reservedNanos),
  }));
  const shortfalls = judge(requests, totals);
  return {
    statements: db.upserting(SPEND, toRows([...shortfalls.keys()].map((request) => reserving(request, -1n)))),
    shortfalls,
  };
}
