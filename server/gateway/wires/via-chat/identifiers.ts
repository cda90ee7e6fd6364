import { createHash, randomUUID } from "node:crypto";

const PLAIN = /^[\w-]+$/;
const HASH_LENGTH = 10;
const MAX_CALL_ID_LENGTH = 40;
const ENCODED = "lk64_";

export function randomId(prefix: string): string {
  return prefix + randomUUID().replaceAll("-", "");
}

/** The same text always gives the same result, so that a provider's prompt cache holds from turn to turn. */
export function hashedToFit(text: string, maxLength: number, identity = text): string {
  const start = text.slice(0, maxLength - HASH_LENGTH - 1).replace(/[^\w-]/g, "_");
  return `${start}_${createHash("sha256").update(identity).digest("hex").slice(0, HASH_LENGTH)}`;
}

export function fits(text: string, maxLength: number): boolean {
  return text.length <= maxLength && PLAIN.test(text);
}

/** Anthropic takes only plain ids, while a model that writes `functions.read:0` expects to see just that again. */
export function toClientCallId(id: string): string {
  return PLAIN.test(id) ? id : ENCODED + Buffer.from(id).toString("base64url");
}

export function toChatCallId(clientId: string): string {
  const id = clientId.startsWith(ENCODED)
    ? Buffer.from(clientId.slice(ENCODED.length), "base64url").toString()
    : clientId;
  return id.length <= MAX_CALL_ID_LENGTH ? id : hashedToFit(id, MAX_CALL_ID_LENGTH);
}
