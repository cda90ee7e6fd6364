import { randomBytes } from "node:crypto";
import { z } from "zod";
import { ALERT_KINDS, WEBHOOK_FORMATS } from "@/common/alerts";
import { Problem } from "@/common/errors";
import { lineSchema } from "@/common/schemas";
import { seal } from "@/server/access/sealing";
import type { Config } from "@/server/config";
import type { Tx } from "@/server/db/types";

// No message quotes the URL, which is a secret.
const urlSchema = z
  .string()
  .trim()
  .refine((text) => text.length <= 2000 && /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), {
    error:
      "A webhook's URL must start with https:// or http://, hold no space, and have at most 2000 characters.",
    abort: true,
  })
  .transform((text) => new URL(text))
  .refine(
    ({ username, password }) => !username && !password,
    "A webhook's URL cannot hold a user name or password. Have the receiver check the signature instead.",
  );

export const webhookFields = z.object({
  name: lineSchema("A webhook's name", 80),
  url: urlSchema,
  format: z.enum(WEBHOOK_FORMATS),
  kinds: z
    .array(z.enum(ALERT_KINDS))
    .min(1, "Choose at least one kind of alert.")
    .transform((asked) => ALERT_KINDS.filter((kind) => asked.includes(kind))),
});

export async function requireFreeName(tx: Tx, name: string): Promise<void> {
  if (await tx.webhook.count({ where: { name } }))
    throw new Problem("conflict", `There is already a webhook named "${name}".`);
}

/** Each address gets a signing secret of its own, so that one receiver cannot sign for the next. */
export function newAddress(config: Config, url: URL) {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const columns = {
    origin: url.origin,
    sealedUrl: seal(config.secret, url.href),
    sealedSecret: seal(config.secret, secret),
  };
  return { secret, columns };
}
