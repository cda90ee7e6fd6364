import { parseUsd } from "@/common/money";
import { fields } from "@/server/gateway/json";
import type { Usage } from "@/server/ledger/records";

const MAX_TOKENS = 500_000_000;

/** A provider's count, made safe to store. */
export function tokenCount(value: unknown): number {
  return typeof value === "number" && value > 0 ? Math.min(Math.round(value), MAX_TOKENS) : 0;
}

function dollars(amount: unknown): bigint | undefined {
  return typeof amount === "number" || typeof amount === "string" ? parseUsd(amount) : undefined;
}

/**
 * OpenRouter and others report dollars in `cost`. With the owner's own upstream key that is only OpenRouter's fee,
 * and the upstream provider bills the rest.
 */
export function reportedCharge(usage: Record<string, unknown>): bigint | undefined {
  const nanos = dollars(usage.cost);
  if (usage.is_byok !== true) return nanos;
  const upstreamNanos = dollars(fields(usage.cost_details).upstream_inference_cost);
  return upstreamNanos === undefined ? undefined : upstreamNanos + (nanos ?? 0n);
}

/** On OpenAI's wires, the input's count includes the tokens read from a cache and those written to one. */
export function inclusiveUsage(
  usage: Record<string, unknown>,
  input: unknown,
  inputDetails: unknown,
  output: unknown,
): Usage | undefined {
  const chargedNanos = reportedCharge(usage);
  if (typeof input !== "number" && chargedNanos === undefined) return undefined;
  const details = fields(inputDetails);
  // DeepSeek and Moonshot each have a name of their own.
  const cacheReadTokens = tokenCount(
    details.cached_tokens || usage.prompt_cache_hit_tokens || usage.cached_tokens,
  );
  const cacheWriteTokens = tokenCount(details.cache_write_tokens);
  // Gemini and xAI bill reasoning as output, but count it only in the total.
  const restOfTotal = typeof input === "number" ? tokenCount(usage.total_tokens) - tokenCount(input) : 0;
  return {
    inputTokens: Math.max(0, tokenCount(input) - cacheReadTokens - cacheWriteTokens),
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens: Math.max(tokenCount(output), restOfTotal),
    chargedNanos,
  };
}
