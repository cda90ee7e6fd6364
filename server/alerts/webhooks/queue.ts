import type { AlertKind } from "@/common/alerts";
import { newId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { toFacts } from "./body";

export function kindsOf(webhook: Row.Webhook): AlertKind[] {
  return JSON.parse(webhook.kinds);
}

/** Call it in the transaction that stores the alert, so that neither exists without the other. */
export async function queueDeliveries(tx: Tx, alert: Row.Alert): Promise<void> {
  const takers = (await tx.webhook.findMany()).filter((webhook) => kindsOf(webhook).includes(alert.kind));
  if (takers.length === 0) return;
  await tx.webhookDelivery.createMany({
    data: takers.map((webhook) => ({
      id: newId(alert.at.getTime()),
      webhookId: webhook.id,
      message: alert.message,
      facts: toFacts(alert),
      dueAt: alert.at,
    })),
  });
}
