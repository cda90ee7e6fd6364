import { Problem } from "@/common/errors";
import type { Row, Tx } from "@/server/db/types";

export async function findWebhook(tx: Tx, id: string): Promise<Row.Webhook> {
  const webhook = await tx.webhook.findUnique({ where: { id } });
  if (!webhook) throw new Problem("not_found", "There is no webhook with this id. It may have been removed.");
  return webhook;
}
