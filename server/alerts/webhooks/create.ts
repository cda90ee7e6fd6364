import { randomBytes } from "node:crypto";
import { z } from "zod";
import { ALERT_KINDS, WEBHOOK_FORMATS } from "@/common/alerts";
import { Problem } from "@/common/errors";
import { lineSchema } from "@/common/schemas";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { seal } from "@/server/access/sealing";
import { newId } from "@/server/db/ids";

const KIND = { action: "webhook.create", permission: "webhooks:manage", topic: "webhooks" } as const;
const MAX_WEBHOOKS = 20;

// No message quotes the URL, which is a secret.
const urlSchema = z
  .string()
  .trim()
  .refine((text) => /^https?:\/\/\S{1,2000}$/i.test(text) && URL.canParse(text), {
    error: "A webhook's URL must start with https:// or http://, and hold no space.",
    abort: true,
  })
  .transform((text) => new URL(text))
  .refine(
    ({ username, password }) => !username && !password,
    "A webhook's URL cannot hold a user name or password. Have the receiver check the signature instead.",
  );

export const newWebhookInput = z.object({
  name: lineSchema("A webhook's name", 80),
  url: urlSchema,
  format: z.enum(WEBHOOK_FORMATS).default("json"),
  kinds: z
    .array(z.enum(ALERT_KINDS))
    .min(1, "Choose at least one kind of alert.")
    .default([...ALERT_KINDS]),
});

/** Returns its signing secret, for the only time. */
export function createWebhook(
  core: Core,
  actor: Actor,
  { name, url, format, kinds: asked }: z.infer<typeof newWebhookInput>,
  dashboardUrl: string,
) {
  return change(core, actor, KIND, async (tx, now) => {
    const others = await tx.webhook.findMany({ select: { name: true } });
    if (others.some((other) => other.name === name))
      throw new Problem("conflict", `There is already a webhook named "${name}".`);
    if (others.length >= MAX_WEBHOOKS)
      throw new Problem("conflict", `There can be at most ${MAX_WEBHOOKS} webhooks. Remove one first.`);
    const id = newId(now.getTime());
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const kinds = ALERT_KINDS.filter((kind) => asked.includes(kind));
    await tx.webhook.create({
      data: {
        id,
        name,
        format,
        kinds: JSON.stringify(kinds),
        origin: url.origin,
        sealedUrl: seal(core.config.secret, url.href),
        sealedSecret: seal(core.config.secret, secret),
        dashboardUrl,
        createdAt: now,
      },
    });
    return { result: { id, secret }, audit: [{ subject: name, after: { format, kinds } }] };
  });
}
