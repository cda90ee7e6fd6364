import { fields, items, type JsonObject, parseObject } from "@/server/gateway/json";
import { embeddedError } from "@/server/gateway/wires/provider-error";
import type { ProviderError, Reply } from "@/server/gateway/wires/wire";
import { readChatUsage } from "./usage";

/** How OpenRouter, vLLM, DeepSeek and Z.ai say that they broke an answer off. */
const BROKEN_OFF = new Set<unknown>(["error", "abort", "insufficient_system_resource", "network_error"]);
const OUT_OF_ROOM = new Set<unknown>([
  "length",
  "max_tokens",
  "model_length",
  "model_context_window_exceeded",
]);

export function isCutByLength(finishReason: unknown): boolean {
  return OUT_OF_ROOM.has(finishReason);
}

/** Some providers put an error in a 200: beside the choices, or in one of them. */
export function errorInChat(reply: JsonObject, text: string): ProviderError | undefined {
  if (reply.error) return embeddedError(reply.error, text);
  for (const choice of items(reply.choices)) {
    const { error, finish_reason } = fields(choice);
    if (error || BROKEN_OFF.has(finish_reason))
      return embeddedError(error, JSON.stringify({ error: error ?? {} }));
  }
  return undefined;
}

/** A plain reply's error and usage. `reply` is `text` parsed, if it parses. */
export function checkChatReply(reply: JsonObject | undefined, text: string): Reply {
  if (!reply) return { error: { failure: "bad_reply" } };
  const error =
    errorInChat(reply, text) ?? (items(reply.choices).length === 0 ? { failure: "empty_reply" } : undefined);
  return { error, usage: readChatUsage(reply.usage) };
}

export function readChatReply(body: Buffer): Reply {
  const text = body.toString();
  const { error, usage } = checkChatReply(parseObject(text), text);
  return { error, usage, body };
}
