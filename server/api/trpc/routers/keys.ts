import { z } from "zod";
import {
  agentNameSchema,
  executorNameSchema,
  idSchema,
  laneSchema,
  projectNameSchema,
} from "@/common/schemas";
import { createKey } from "@/server/access/keys/create-key";
import { revokeKey } from "@/server/access/keys/revoke-key";
import { procedure, router } from "@/server/api/trpc/procedure";

export const keysRouter = router({
  create: procedure("keys:manage")
    // Strict, so that a misspelt `ceiling` is an error and not a key without one.
    .input(
      z.strictObject({
        project: projectNameSchema,
        agent: agentNameSchema.nullish(),
        executor: executorNameSchema.nullish(),
        ceiling: laneSchema.nullish(),
      }),
    )
    .output(z.object({ id: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => createKey(ctx.core, ctx.actor, input)),

  revoke: procedure("keys:manage")
    .input(z.object({ id: idSchema }))
    .output(z.object({ id: z.string(), wasLive: z.boolean() }))
    .mutation(({ ctx, input }) => revokeKey(ctx.core, ctx.actor, input.id)),
});
