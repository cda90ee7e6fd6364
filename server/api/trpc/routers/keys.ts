import { z } from "zod";
import {
  agentNameSchema,
  executorNameSchema,
  idSchema,
  laneOut,
  laneSchema,
  pageOut,
  pageShape,
  projectNameSchema,
  timeOut,
} from "@/common/schemas";
import { createKey } from "@/server/access/keys/create-key";
import { listKeys } from "@/server/access/keys/list-keys";
import { revokeKey } from "@/server/access/keys/revoke-key";
import { procedure, router } from "@/server/api/trpc/procedure";
import { cancelDelegated } from "@/server/hub/cancel-delegated";

const keyOut = z.object({
  id: z.string(),
  prefix: z.string(),
  project: z.string(),
  agent: z.string().nullable(),
  executor: z.string().nullable(),
  ceiling: laneOut.nullable(),
  createdAt: timeOut,
  createdBy: z.string(),
  revokedAt: timeOut.nullable(),
});

export const keysRouter = router({
  list: procedure("read")
    .input(
      z.object({
        project: projectNameSchema.optional(),
        withRevoked: z.boolean().default(false),
        ...pageShape,
      }),
    )
    .output(pageOut(keyOut))
    .query(({ ctx, input }) => listKeys(ctx.core.db.prisma, input)),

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
    .mutation(({ ctx: { core, actor }, input: { id } }) =>
      revokeKey(core, actor, id, (tx, now) => cancelDelegated({ core, tx, now }, actor, "keyId", id)),
    ),
});
