import { z } from "zod";
import { HOLD_MODES, HOLD_SCOPES } from "@/common/holds";
import {
  agentNameSchema,
  idSchema,
  lineSchema,
  pageOut,
  pageShape,
  projectNameSchema,
  timeOut,
} from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { hasExpired } from "@/server/holds/active-holds";
import { countCovered } from "@/server/holds/count-covered";
import { listHolds } from "@/server/holds/list-holds";
import { placeHold } from "@/server/holds/place-hold";
import { releaseHold } from "@/server/holds/release-hold";
import { countAcknowledgements } from "@/server/hub/queries/acknowledgements";
import { stopExecutions } from "@/server/hub/stop-executions";

const YEAR_S = 366 * 24 * 3600;

export const holdOut = z.object({
  id: z.string(),
  scope: z.enum(HOLD_SCOPES),
  project: z.string().nullable(),
  agent: z.string().nullable(),
  taskId: z.string().nullable(),
  mode: z.enum(HOLD_MODES),
  reason: z.string(),
  placedBy: z.string(),
  placedAt: timeOut,
  expiresAt: timeOut.nullable(),
  releasedAt: timeOut.nullable(),
  releasedBy: z.string().nullable(),
});

const targetSchema = z.object({
  scope: z.enum(HOLD_SCOPES),
  project: projectNameSchema.optional(),
  agent: agentNameSchema.optional(),
  taskId: idSchema.optional(),
});

export const holdsRouter = router({
  active: procedure("read")
    .output(z.array(holdOut))
    .query(({ ctx: { core, policy } }) =>
      policy.current.holds.filter((hold) => !hasExpired(hold, core.clock.now())).reverse(),
    ),

  list: procedure("read")
    .input(
      z.object({
        state: z.enum(["active", "released", "expired", "ended"]).optional(),
        scope: z.enum(HOLD_SCOPES).optional(),
        project: projectNameSchema.optional(),
        agent: agentNameSchema.optional(),
        ...pageShape,
      }),
    )
    .output(pageOut(holdOut))
    .query(({ ctx, input }) => listHolds(ctx.core.db.prisma, input)),

  acknowledgements: procedure("read")
    .output(z.record(z.string(), z.object({ told: z.number(), untold: z.number() })))
    .query(({ ctx: { core } }) => countAcknowledgements(core.db.prisma, core.clock.now())),

  covered: procedure("read")
    .input(targetSchema)
    .output(
      z.object({
        projects: z.number(),
        agents: z.number(),
        activeAgents: z.number(),
        runningTasks: z.number(),
        runningCalls: z.number(),
        mayBeMoreCalls: z.boolean(),
      }),
    )
    .query(({ ctx, input }) => countCovered(ctx.core, input, ctx.gateway.callers)),

  place: procedure("holds:manage")
    .input(
      targetSchema.extend({
        reason: lineSchema("A hold's reason", 500),
        mode: z.enum(HOLD_MODES).default("stop"),
        forS: z
          .number()
          .min(1, "A hold lasts at least a second.")
          .max(
            YEAR_S,
            "A hold can expire after at most a year. Leave the time out to keep it until it is released.",
          )
          .optional(),
      }),
    )
    .output(holdOut)
    .mutation(({ ctx: { core, actor }, input }) =>
      placeHold(core, actor, input, (tx, hold) =>
        stopExecutions({ core, tx, now: hold.placedAt }, actor, hold),
      ),
    ),

  release: procedure("holds:manage")
    .input(z.object({ id: idSchema }))
    .output(holdOut.extend({ wasActive: z.boolean() }))
    .mutation(({ ctx, input }) => releaseHold(ctx.core, ctx.actor, input.id)),
});
