import { z } from "zod";
import { HOLD_MODES, HOLD_SCOPES } from "@/common/holds";
import { agentNameSchema, idSchema, lineSchema, projectNameSchema, timeOut } from "@/common/schemas";
import { procedure, router } from "@/server/api/trpc/procedure";
import { placeHold } from "@/server/holds/place-hold";
import { releaseHold } from "@/server/holds/release-hold";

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
  scope: z.enum(["fleet", "project", "agent"]),
  project: projectNameSchema.optional(),
  agent: agentNameSchema.optional(),
});

export const holdsRouter = router({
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
    .mutation(({ ctx, input }) => placeHold(ctx.core, ctx.actor, input)),

  release: procedure("holds:manage")
    .input(z.object({ id: idSchema }))
    .output(holdOut.extend({ wasActive: z.boolean() }))
    .mutation(({ ctx, input }) => releaseHold(ctx.core, ctx.actor, input.id)),
});
