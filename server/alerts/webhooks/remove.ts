import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { findWebhook } from "./find";
import { kindsOf } from "./queue";

const KIND = { action: "webhook.remove", permission: "webhooks:manage", topic: "webhooks" } as const;

/** With its log, and whatever it had still to be sent. */
export function removeWebhook(core: Core, actor: Actor, id: string): Promise<void> {
  return change(core, actor, KIND, async (tx) => {
    const webhook = await findWebhook(tx, id);
    await tx.webhook.delete({ where: { id } });
    const before = { format: webhook.format, kinds: kindsOf(webhook) };
    return { result: undefined, audit: [{ subject: webhook.name, before }] };
  });
}
