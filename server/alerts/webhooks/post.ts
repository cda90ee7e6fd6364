import { Webhook } from "standardwebhooks";
import { Client } from "undici";
import type { Core } from "@/server/access/core";
import { unseal } from "@/server/access/sealing";
import type { Row } from "@/server/db/types";
import { toBody } from "./body";

const TIMEOUT_S = 10;

function describeStatus(status: number): string | null {
  if (status < 300) return null;
  return status < 400
    ? `It answered ${status}, a redirect, which is never followed.`
    : `It answered ${status}.`;
}

/**
 * Sends one signed request. Resolves to why it failed, or to null. That quotes neither the receiver nor the HTTP
 * library, since either may repeat the URL.
 */
export async function post(
  { config, clock }: Core,
  webhook: Row.Webhook,
  { id, facts }: Pick<Row.WebhookDelivery, "id" | "facts">,
  stopping?: AbortSignal,
): Promise<string | null> {
  const [url, secret] = [webhook.sealedUrl, webhook.sealedSecret].map((text) => unseal(config.secret, text));
  if (!url || !secret)
    return "It was stored under another LANEKEEPER_SECRET. Edit it, and enter its URL again.";
  const { origin, pathname, search } = new URL(url);
  const body = toBody(config, webhook, facts);
  const now = new Date(clock.now());
  const headers = {
    "content-type": "application/json",
    "user-agent": "Lanekeeper",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  const client = new Client(origin);
  const giveUp = () => void client.destroy();
  const timer = setTimeout(giveUp, TIMEOUT_S * 1000);
  stopping?.addEventListener("abort", giveUp);
  try {
    const reply = await client.request({ method: "POST", path: pathname + search, headers, body });
    void reply.body.dump().catch(() => {});
    return describeStatus(reply.statusCode);
  } catch {
    if (stopping?.aborted) return "This server stopped before the answer came.";
    return client.destroyed
      ? `It did not answer within ${TIMEOUT_S} seconds.`
      : "It could not be reached, or the connection broke.";
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener("abort", giveUp);
    giveUp();
  }
}
