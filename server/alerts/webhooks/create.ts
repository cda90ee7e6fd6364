import type { z } from "zod";
import { ALERT_KINDS } from "@/common/alerts";
import { Problem } from "@/common/errors";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { newId } from "@/server/db/ids";
import { newAddress, requireFreeName, webhookFields } from "./fields";

const KIND = { action: "webhook.create", permission: "webhooks:manage", topic: "webhooks" } as const;
const MAX_WEBHOOKS = 20;

export const newWebhookInput = webhookFields.partial({ format: true, kinds: true });

/** Returns its signing secret, for the only time. */
export function createWebhook(
  core: Core,
  actor: Actor,
  { name, url, format = "json", kinds = [...ALERT_KINDS] }: z.infer<typeof newWebhookInput>,
  dashboardUrl: string,
) {
  return change(core, actor, KIND, async (tx, now) => {
    await requireFreeName(tx, name);
    if ((await tx.webhook.count()) >= MAX_WEBHOOKS)
      throw new Problem("conflict", `There can be at most ${MAX_WEBHOOKS} webhooks. Remove one first.`);
    const id = newId(now.getTime());
    const { secret, columns } = newAddress(core.config, url);
    await tx.webhook.create({
      data: { ...columns, id, name, format, kinds: JSON.stringify(kinds), dashboardUrl, createdAt: now },
    });
    return { result: { id, secret }, audit: [{ subject: name, after: { format, kinds } }] };
  });
}
