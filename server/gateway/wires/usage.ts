import { parseUsd } from "@/common/money";
import { fields } from "@/server/gateway/json";
import type { Usage } from "@/server/ledger/records";

const MAX_TOKENS = 500_000_000;

/** A provider's count, made safe to store. */
export function tokenCount(value: unknown): number {
  return typeof value === "number" && value > 0 ? Math.min(Math.round(value), MAX_TOKENS) : 0;
}

/** OpenRouter and others report dollars in `usage.cost`. */
export function reportedCharge(cost: unknown): bigint | undefined {
  return typeof cost === "number" || typeof cost === "string" ? parseUsd(cost) : undefined;
}

/** On OpenAI's wires, the input's count includes the tokens read from a cache and those written to one. */
export function inclusiveUsage(
  input: unknown,
  inputDetails: unknown,
  output: unknown,
  cost: unknown,
): Usage | undefined {
  const chargedNanos = reportedCharge(cost);
  if (typeof input !== "number" && chargedNanos === undefined) return undefined;
  const cacheReadTokens = tokenCount(fields(inputDetails).cached_tokens);
  const cacheWriteTokens = tokenCount(fields(inputDetails).cache_write_tokens);
  return {
    inputTokens: Math.max(0, tokenCount(input) - cacheReadTokens - cacheWriteTokens),
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens: tokenCount(output),
    chargedNanos,
  };
}
