import { z } from "zod";
import { groupBy } from "@/common/group-by";
import { nanosOut } from "@/common/schemas";
import { SPEND_GROUPS } from "@/common/spend";
import type { Tx } from "@/server/db/types";
import { daysUpTo } from "@/server/ledger/periods";
import { readTaskTitles, type SpendFilter, type SpendSum, sumSpend } from "./spend-groups";

const MAX_GROUPS = 400;
const CHARTED_GROUPS = 5;

const sumOut = z.object({ attempts: z.number(), unpriced: z.number(), costUsd: nanosOut });

export const spendReportOut = z.object({
  by: z.enum(SPEND_GROUPS),
  total: sumOut,
  /** Dearest first. */
  groups: z.array(
    sumOut.extend({
      key: z.string(),
      name: z.string(),
      project: z.string().nullable(),
      title: z.string().nullable(),
    }),
  ),
  /** Cheaper groups were left out. */
  partial: z.boolean(),
  /** Every day of the range. `parts` has what each of the first few groups cost on it. */
  days: z.array(z.object({ day: z.string(), costUsd: nanosOut, parts: z.array(nanosOut) })),
});

function totalOf(sums: SpendSum[] = []) {
  return {
    attempts: sums.reduce((total, { attempts }) => total + attempts, 0),
    unpriced: sums.reduce((total, { unpriced }) => total + unpriced, 0),
    costUsd: sums.reduce((total, { costNanos }) => total + costNanos, 0n),
  };
}

export async function reportSpend(tx: Tx, filter: SpendFilter) {
  const [found, byDay] = await Promise.all([
    sumSpend(tx, filter, { limit: MAX_GROUPS + 1 }),
    sumSpend(tx, { ...filter, by: "day" }),
  ]);
  const groups = found.slice(0, MAX_GROUPS);
  const charted =
    filter.by === "day" ? [] : groups.slice(0, CHARTED_GROUPS).filter(({ costNanos }) => costNanos > 0n);
  const among = charted.flatMap(({ sources }) => sources);
  const [titles, daily] = await Promise.all([
    readTaskTitles(tx, filter.by, groups),
    among.length > 0 ? sumSpend(tx, filter, { daily: true, among }) : [],
  ]);
  const totals = groupBy(byDay, ({ day }) => day);
  const parts = groupBy(daily, ({ day, key }) => day + key);
  return {
    by: filter.by,
    total: totalOf(byDay),
    groups: groups.map((sum) => ({ ...sum, costUsd: sum.costNanos, title: titles.get(sum.name) ?? null })),
    partial: found.length > MAX_GROUPS,
    days: daysUpTo(filter.lastDay, filter.days).map((day) => ({
      day,
      costUsd: totalOf(totals.get(day)).costUsd,
      parts: charted.map(({ key }) => totalOf(parts.get(day + key)).costUsd),
    })),
  };
}
