import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { idSchema } from "@/common/schemas";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { unseal } from "@/server/access/sealing";
import { newAddress, requireFreeName, webhookFields } from "./fields";
import { findWebhook } from "./find";
import { kindsOf } from "./queue";

const KIND = { action: "webhook.edit", permission: "webhooks:manage", topic: "webhooks" } as const;

export const webhookEditInput = webhookFields.partial().extend({ id: idSchema });

/** Changes only the fields given. A new URL comes with a new signing secret, which is returned for the only time. */
export function editWebhook(core: Core, actor: Actor, edit: z.infer<typeof webhookEditInput>) {
  const { config } = core;
  return change<{ secret: string | null }>(core, actor, KIND, async (tx, now) => {
    const { id, url } = edit;
    const webhook = await findWebhook(tx, id);
    const before = { name: webhook.name, format: webhook.format, kinds: kindsOf(webhook) };
    const { name = before.name, format = before.format, kinds = before.kinds } = edit;
    const isMoved = url && url.href !== unseal(config.secret, webhook.sealedUrl);
    const address = isMoved ? newAddress(config, url) : undefined;
    // Viewers read the audit log, and even a host's name can be the secret.
    const after = { name, format, kinds, ...(address && { url: "replaced", signingSecret: "replaced" }) };
    const result = { secret: address?.secret ?? null };
    if (isDeepStrictEqual(before, after)) return { result, audit: [] };

    if (name !== before.name) await requireFreeName(tx, name);
    await tx.webhook.update({
      where: { id },
      data: { ...address?.columns, name, format, kinds: JSON.stringify(kinds) },
    });
    // Either may be the cure for deliveries that are waiting out a failure.
    if (address || format !== before.format)
      await tx.webhookDelivery.updateMany({
        where: { webhookId: id, dueAt: { gt: now } },
        data: { dueAt: now },
      });
    return { result, audit: [{ subject: name, before, after }] };
  });
}
