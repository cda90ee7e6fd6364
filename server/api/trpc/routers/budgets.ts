import { z } from "zod";
import { BUDGET_PERIODS } from "@/common/budgets";
import { projectNameSchema, usdSchema } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { setBudget } from "@/server/projects/set-budget";

/** Null is unlimited. */
export const budgetIn = z
  .strictObject({
    limitUsd: usdSchema("A budget"),
    per: z.enum(BUDGET_PERIODS, "A budget is per day, month or total."),
  })
  .transform(({ limitUsd, per }) => ({ limitNanos: limitUsd, per }))
  .nullable();

export const budgetsRouter = router({
  /** Without a project, the fleet's. */
  set: procedure("ceilings:tighten")
    .input(z.strictObject({ project: projectNameSchema.optional(), budget: budgetIn }))
    .output(z.void())
    .mutation(({ ctx, input }) => setBudget(ctx.core, ctx.actor, input)),
});
