import { fields, isObject, type JsonObject } from "@/server/gateway/json";

const BYTES_PER_TOKEN = 4;
/** About the most that an image counts for, once the provider has scaled it down. */
const IMAGE_BYTES = 1600 * BYTES_PER_TOKEN;

function bytesOf(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + bytesOf(item), 0);
  if (!isObject(value)) return Buffer.byteLength(String(value ?? ""));
  if (value.type === "image") return IMAGE_BYTES;
  // A PDF holds far more bytes than words.
  if (value.type === "document" && fields(value.source).type === "base64")
    return IMAGE_BYTES + bytesOf(value.source) / 8;
  let bytes = 0;
  for (const name in value) if (name !== "signature") bytes += name.length + bytesOf(value[name]);
  return bytes;
}

/** A count without the model's tokenizer: good for deciding when to compact, not for billing. */
export function estimateTokens({ system, messages, tools }: JsonObject): number {
  return Math.ceil(bytesOf([system, messages, tools]) / BYTES_PER_TOKEN);
}
