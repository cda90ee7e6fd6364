import { z } from "zod";
import { accountOf, BUDGET_PERIODS } from "@/common/budgets";
import { nanosOut, projectNameSchema, timeZoneSchema, usdSchema } from "@/common/schemas";
import { type Context, procedure, router } from "@/server/api/trpc/procedure";
import { dayAt } from "@/server/ledger/periods";
import { readBalances } from "@/server/ledger/queries/read-balances";
import { setBudget } from "@/server/projects/set-budget";
import { setTimeZone } from "@/server/projects/set-time-zone";
import { previewHeadroom } from "@/server/routing/preview-headroom";

/** Null is unlimited. */
export const budgetIn = z
  .strictObject({
    limitUsd: usdSchema("A budget"),
    per: z.enum(BUDGET_PERIODS, "A budget is per day, month or total."),
  })
  .transform(({ limitUsd, per }) => ({ limitNanos: limitUsd, per }))
  .nullable();

export const limitOut = z.object({ limitUsd: nanosOut, per: z.enum(BUDGET_PERIODS) });

/** `budget` is null when unlimited, and its `spentUsd` is of its current period. The other amounts are of all time. */
export const moneyOut = z.object({
  spentUsd: nanosOut,
  reservedUsd: nanosOut,
  /** Attempts whose cost is unknown, and so is in no amount. */
  unpriced: z.number(),
  budget: limitOut.extend({ spentUsd: nanosOut }).nullable(),
});

const whose = { project: projectNameSchema.optional() };

/** Of a project or, without one, of the fleet. It has every call answered by now, unless the ledger cannot be written. */
export async function readMoney({ core, policy, ledger }: Context, project: string | undefined) {
  await ledger.commit().catch(() => {});
  const account = accountOf(project);
  const own = policy.rows.budgets.filter((budget) => budget.account === account);
  const today = dayAt(core.clock.now(), policy.current.timeZone);
  const allTime = { account, per: "total", limitNanos: 0n } as const;
  const [total, current] = await readBalances(core.db.prisma, [allTime, ...own], today);
  const { _sum } = await core.db.prisma.spender.aggregate({
    where: { facet: "model", project },
    _sum: { unpriced: true },
  });
  return {
    unpriced: Number(_sum.unpriced ?? 0),
    spentUsd: total?.spentNanos ?? 0n,
    reservedUsd: total?.reservedNanos ?? 0n,
    budget: current ? { limitUsd: current.limitNanos, per: current.per, spentUsd: current.spentNanos } : null,
  };
}

export const budgetsRouter = router({
  fleet: procedure("read")
    .output(moneyOut.extend({ timeZone: z.string() }))
    .query(async ({ ctx }) => ({
      ...(await readMoney(ctx, undefined)),
      timeZone: ctx.policy.current.timeZone,
    })),

  headroom: procedure("read")
    .input(z.object(whose))
    .output(
      z.object({
        priced: z.array(z.object({ model: z.string(), neededUsd: nanosOut })),
        unpriced: z.array(z.string()),
        /** Without an output limit on record, so a request must bring its own cap. */
        uncapped: z.array(z.string()),
      }),
    )
    .query(({ ctx, input }) => previewHeadroom(ctx.policy.current, input.project)),

  /** Without a project, the fleet's. */
  set: procedure("ceilings:tighten")
    .input(z.strictObject({ ...whose, budget: budgetIn, expected: budgetIn.optional() }))
    .output(z.object({ isBudgetChanged: z.boolean() }))
    .mutation(({ ctx, input }) => setBudget(ctx.core, ctx.actor, input)),

  setTimeZone: procedure("policy:manage")
    .input(z.strictObject({ timeZone: timeZoneSchema, expected: z.string().max(100).optional() }))
    .output(z.void())
    .mutation(({ ctx, input }) => setTimeZone(ctx.core, ctx.actor, input)),
});
