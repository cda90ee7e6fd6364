import { z } from "zod";
import { ALERT_KINDS, WEBHOOK_FORMATS } from "@/common/alerts";
import { timeOut } from "@/common/schemas";
import { timeOfId } from "@/server/db/ids";
import { newestFirst, toPage } from "@/server/db/page";
import type { Row, Tx } from "@/server/db/types";
import { kindsOf } from "./queue";

export const deliveryOut = z.object({
  id: z.string(),
  at: timeOut,
  message: z.string(),
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: z.number(),
  dueAt: timeOut.nullable(),
  failure: z.string().nullable(),
});

export const webhookOut = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string(),
  format: z.enum(WEBHOOK_FORMATS),
  kinds: z.array(z.enum(ALERT_KINDS)),
  /** The newest delivery that has been tried. */
  latest: deliveryOut.nullable(),
});

function toDeliveryOut(row: Row.WebhookDelivery) {
  const ending = row.failure ? ("failed" as const) : ("delivered" as const);
  return { ...row, at: timeOfId(row.id), state: row.dueAt ? ("pending" as const) : ending };
}

export async function listWebhooks(tx: Tx) {
  const [webhooks, latest] = await Promise.all([
    tx.webhook.findMany({ orderBy: { id: "asc" } }),
    tx.$queryRaw<Row.WebhookDelivery[]>`SELECT * FROM "WebhookDelivery" WHERE id IN (
      SELECT (SELECT id FROM "WebhookDelivery" d WHERE d."webhookId" = w.id AND d.attempts > 0 ORDER BY d.id DESC LIMIT 1)
      FROM "Webhook" w)`,
  ]);
  return webhooks.map((webhook) => {
    const own = latest.find(({ webhookId }) => webhookId === webhook.id);
    return { ...webhook, kinds: kindsOf(webhook), latest: own ? toDeliveryOut(own) : null };
  });
}

export async function listDeliveries(
  tx: Tx,
  webhookId: string,
  cursor: string | null | undefined,
  limit: number,
) {
  const page = newestFirst(cursor, limit);
  const rows = await tx.webhookDelivery.findMany({ ...page, where: { ...page.where, webhookId } });
  return toPage(rows.map(toDeliveryOut), limit);
}
