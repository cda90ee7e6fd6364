import type { Lane } from "@/common/lanes";
import type { Row } from "@/server/db/types";
import type { Usage } from "./records";

const TOKENS_PER_PRICE = 1_000_000n;
/** Far above any real attempt, and low enough that no provider's claim can overflow a total. */
const MAX_COST_NANOS = 100_000n * 1_000_000_000n;

function listCost(model: Row.Model, usage: Usage): bigint | null {
  const { priceInNanos: input, priceOutNanos: output } = model;
  if (input === null || output === null) return null;
  const perMillion =
    BigInt(usage.inputTokens) * input +
    BigInt(usage.cacheReadTokens) * (model.priceCacheReadNanos ?? input) +
    BigInt(usage.cacheWriteTokens) * (model.priceCacheWriteNanos ?? input) +
    BigInt(usage.outputTokens) * output;
  return (perMillion + TOKENS_PER_PRICE - 1n) / TOKENS_PER_PRICE;
}

/** What an attempt that reached its provider cost. Null is unknown: a paid attempt without a price or without usage. */
export function costOf(model: Row.Model, lane: Lane, usage: Usage | undefined): bigint | null {
  const cost = usage?.chargedNanos ?? (lane === "paid" ? (usage ? listCost(model, usage) : null) : 0n);
  return cost !== null && cost > MAX_COST_NANOS ? MAX_COST_NANOS : cost;
}
