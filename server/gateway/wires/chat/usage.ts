import { fields, isObject } from "@/server/gateway/json";
import { reportedCharge, tokenCount } from "@/server/gateway/wires/usage";
import type { Usage } from "@/server/ledger/records";

/** In Chat, `prompt_tokens` includes the tokens read from a cache and those written to one. */
export function readChatUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const chargedNanos = reportedCharge(usage.cost);
  if (typeof usage.prompt_tokens !== "number" && chargedNanos === undefined) return undefined;
  const details = fields(usage.prompt_tokens_details);
  const cacheReadTokens = tokenCount(details.cached_tokens);
  const cacheWriteTokens = tokenCount(details.cache_write_tokens);
  return {
    inputTokens: Math.max(0, tokenCount(usage.prompt_tokens) - cacheReadTokens - cacheWriteTokens),
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens: tokenCount(usage.completion_tokens),
    chargedNanos,
  };
}
