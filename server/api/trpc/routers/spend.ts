import { z } from "zod";
import { BUDGET_PERIODS, projectOf } from "@/common/budgets";
import { addDays, toRange } from "@/common/ranges";
import { nanosOut, timeOut } from "@/common/schemas";
import { type Context, procedure, router } from "@/server/api/trpc/procedure";
import { dayAt, startOfDayMs } from "@/server/ledger/periods";
import { forecastBudgets } from "@/server/ledger/queries/forecast-budgets";
import { listPolicyChanges } from "@/server/ledger/queries/list-policy-changes";
import { priceCrossings } from "@/server/ledger/queries/price-crossings";
import { reportSpend, spendReportOut } from "@/server/ledger/queries/report-spend";
import { spendFilter, withLastDay } from "@/server/ledger/queries/spend-groups";

const crossingsOut = z.object({
  crossed: z.number(),
  costUsd: nanosOut,
  blockedByCeilings: z.number(),
  estimatedPreventedUsd: nanosOut.nullable(),
});

const changeOut = z.object({
  day: z.string(),
  action: z.string(),
  actor: z.string(),
  subject: z.string(),
  count: z.number(),
});

const burnOut = z.object({
  /** Null for the fleet. */
  project: z.string().nullable(),
  per: z.enum(BUDGET_PERIODS),
  limitUsd: nanosOut,
  spentUsd: nanosOut,
  reservedUsd: nanosOut,
  /** By the end of its period, if nothing stopped it. */
  projectedUsd: nanosOut.nullable(),
  runsOutAt: timeOut.nullable(),
});

async function scopeOf({ core, policy }: Context, filter: z.infer<typeof spendFilter>) {
  const [nowMs, { timeZone }] = [core.clock.now(), policy.current];
  const today = dayAt(nowMs, timeZone);
  const bounded = await withLastDay(core.db.prisma, filter, today);
  const { days, lastDay } = bounded;
  const fromMs = startOfDayMs(addDays(lastDay, 1 - days), timeZone);
  const untilMs = startOfDayMs(addDays(lastDay, 1), timeZone);
  return { ...bounded, today, timeZone, nowMs, fromMs, untilMs };
}

const reportOut = spendReportOut.extend({
  timeZone: z.string(),
  today: z.string(),
  /** Its days, as the other pages take a time range. */
  range: z.string(),
});

const filtered = procedure("read").input(spendFilter);

export const spendRouter = router({
  report: filtered.output(reportOut).query(async ({ ctx, input }) => {
    const scope = await scopeOf(ctx, input);
    return { ...scope, ...(await reportSpend(ctx.core.db.prisma, scope)), range: toRange(scope) };
  }),

  crossings: filtered
    .output(crossingsOut)
    .query(async ({ ctx, input }) =>
      priceCrossings(ctx.core.db.prisma, await scopeOf(ctx, input), ctx.policy.current.models),
    ),

  policyChanges: filtered.output(z.array(changeOut)).query(async ({ ctx, input }) => {
    const { timeZone, ...span } = await scopeOf(ctx, input);
    const changes = await listPolicyChanges(ctx.core.db.prisma, span);
    return changes.map((change) => ({ ...change, day: dayAt(change.at.getTime(), timeZone) }));
  }),

  burn: procedure("read")
    .output(z.array(burnOut))
    .query(async ({ ctx: { core, policy } }) => {
      const budgets = policy.rows.budgets.toSorted((a, b) => a.account.localeCompare(b.account));
      const burns = await forecastBudgets(core.db.prisma, budgets, core.clock.now(), policy.current.timeZone);
      return burns.map((burn) => ({
        ...burn,
        project: projectOf(burn.account),
        limitUsd: burn.limitNanos,
        spentUsd: burn.spentNanos,
        reservedUsd: burn.reservedNanos,
        projectedUsd: burn.projectedNanos,
      }));
    }),
});
