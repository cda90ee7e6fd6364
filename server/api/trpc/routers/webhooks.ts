import { z } from "zod";
import { idSchema, pageOut, pageShape } from "@/common/schemas";
import { createWebhook, newWebhookInput } from "@/server/alerts/webhooks/create";
import { editWebhook, webhookEditInput } from "@/server/alerts/webhooks/edit";
import { deliveryOut, listDeliveries, listWebhooks, webhookOut } from "@/server/alerts/webhooks/list";
import { removeWebhook } from "@/server/alerts/webhooks/remove";
import { sendTest } from "@/server/alerts/webhooks/send-test";
import { procedure, router } from "@/server/api/trpc/procedure";

const manage = procedure("webhooks:manage");
const byId = z.object({ id: idSchema });

export const webhooksRouter = router({
  list: manage.output(z.array(webhookOut)).query(({ ctx }) => listWebhooks(ctx.core.db.prisma)),

  deliveries: manage
    .input(byId.extend(pageShape))
    .output(pageOut(deliveryOut))
    .query(({ ctx, input }) => listDeliveries(ctx.core.db.prisma, input.id, input.cursor, input.limit)),

  create: manage
    .input(newWebhookInput)
    .output(z.object({ id: z.string(), secret: z.string() }))
    .mutation(({ ctx, input }) => createWebhook(ctx.core, ctx.actor, input, ctx.origin)),

  edit: manage
    .input(webhookEditInput)
    .output(z.object({ secret: z.string().nullable() }))
    .mutation(({ ctx, input }) => editWebhook(ctx.core, ctx.actor, input)),

  test: manage
    .input(byId)
    .output(z.object({ failure: z.string().nullable() }))
    .mutation(({ ctx, input }) => sendTest(ctx.core, ctx.actor, input.id)),

  remove: manage
    .input(byId)
    .output(z.void())
    .mutation(({ ctx, input }) => removeWebhook(ctx.core, ctx.actor, input.id)),
});
