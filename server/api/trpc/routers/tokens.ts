import { z } from "zod";
import { idSchema, lineSchema, timeOut } from "@/common/schemas";
import { createApiToken } from "@/server/access/api-tokens/create";
import { revokeApiToken, tokensInReach } from "@/server/access/api-tokens/revoke";
import { procedure, router } from "@/server/api/trpc/procedure";

const tokenOut = z.object({
  id: z.string(),
  name: z.string(),
  prefix: z.string(),
  createdAt: timeOut,
  user: z.object({ id: z.string(), name: z.string() }),
});

export const tokensRouter = router({
  list: procedure("self:manage")
    .output(z.array(tokenOut))
    .query(({ ctx: { core, actor } }) =>
      core.db.prisma.apiToken.findMany({
        where: tokensInReach(actor),
        include: { user: true },
        orderBy: { id: "desc" },
      }),
    ),
  create: procedure("self:manage")
    .input(z.object({ name: lineSchema("A token's name", 80) }))
    .output(z.object({ id: z.string(), token: z.string() }))
    .mutation(({ ctx, input }) => createApiToken(ctx.core, ctx.actor, input.name)),
  revoke: procedure("self:manage")
    .input(z.object({ id: idSchema }))
    .output(z.void())
    .mutation(({ ctx, input }) => revokeApiToken(ctx.core, ctx.actor, input.id)),
});
