import { z } from "zod";
import { Problem } from "@/common/errors";
import { receipt, startedRun, startRunRequest } from "@/common/run-api";
import { idSchema, projectNameSchema } from "@/common/schemas";
import { admitRun } from "@/server/api/hub/admit-run";
import { procedure, router } from "@/server/api/trpc/procedure";
import { closeRuns } from "@/server/hub/runs/close-runs";
import { getReceipt, listReceipts } from "@/server/hub/runs/receipts";

export const runsRouter = router({
  list: procedure("read")
    .input(
      z.object({
        project: projectNameSchema.optional(),
        cursor: idSchema.nullish(),
        limit: z.int().min(1).max(200).default(50),
      }),
    )
    .output(z.object({ items: z.array(receipt), nextCursor: z.string().nullable() }))
    .query(({ ctx, input }) => listReceipts(ctx.core.db.prisma, input)),

  get: procedure("read")
    .input(z.object({ id: idSchema }))
    .output(receipt)
    .query(({ ctx, input }) => getReceipt(ctx.core.db.prisma, input.id)),

  start: procedure("keys:manage")
    .input(startRunRequest.extend({ project: projectNameSchema }))
    .output(startedRun)
    .mutation(({ ctx, input }) => {
      const { actor } = ctx;
      if (!actor.tokenHash) throw new Problem("invalid", "A run is started with an API token, not a login.");
      const run = { ...input, agent: null, creatorHash: actor.tokenHash, creatorKeyId: null };
      return admitRun(ctx, { actor, ceilings: [], agent: null }, run);
    }),

  revoke: procedure("holds:manage")
    .input(z.object({ id: idSchema }))
    .output(receipt)
    .mutation(async ({ ctx, input }) => {
      await closeRuns(ctx.core, ctx.actor, input, "revoked");
      return getReceipt(ctx.core.db.prisma, input.id);
    }),
});
