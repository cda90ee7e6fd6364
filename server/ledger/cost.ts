import type { Lane } from "@/common/lanes";
import type { Row } from "@/server/db/types";
import type { Usage } from "./records";

const TOKENS_PER_PRICE = 1_000_000n;
/** Far above any real attempt, and low enough that no provider's claim can overflow a total. */
const MAX_COST_NANOS = 100_000n * 1_000_000_000n;
/** A cache entry that lasts an hour is written at twice the input price. */
const HOUR_CACHE_FACTOR = 2n;

/** Nano-dollars per million tokens. A cache price that is not on record is the input price. Embeddings need no output price. */
function ratesOf(model: Row.Model, hasOutput: boolean) {
  const input = model.priceInNanos;
  const output = hasOutput ? model.priceOutNanos : 0n;
  if (input === null || output === null) return undefined;
  return {
    input,
    output,
    cacheRead: model.priceCacheReadNanos ?? input,
    cacheWrite: model.priceCacheWriteNanos ?? input,
  };
}

function roundedUp(perMillion: bigint): bigint {
  return (perMillion + TOKENS_PER_PRICE - 1n) / TOKENS_PER_PRICE;
}

function capped(nanos: bigint): bigint {
  return nanos > MAX_COST_NANOS ? MAX_COST_NANOS : nanos;
}

function listCost(model: Row.Model, usage: Usage): bigint | null {
  const rates = ratesOf(model, usage.outputTokens > 0);
  if (!rates) return null;
  const hourTokens = Math.min(usage.hourCacheWriteTokens ?? 0, usage.cacheWriteTokens);
  return roundedUp(
    BigInt(usage.inputTokens) * rates.input +
      BigInt(usage.cacheReadTokens) * rates.cacheRead +
      BigInt(usage.cacheWriteTokens - hourTokens) * rates.cacheWrite +
      BigInt(hourTokens) * rates.input * HOUR_CACHE_FACTOR +
      BigInt(usage.outputTokens) * rates.output,
  );
}

/** What an attempt that reached its provider cost. Null is unknown: a paid attempt without a price or without usage. */
export function costOf(model: Row.Model, lane: Lane, usage: Usage | undefined): bigint | null {
  const cost = usage?.chargedNanos ?? (lane === "paid" ? (usage ? listCost(model, usage) : null) : 0n);
  return cost === null ? null : capped(cost);
}

/** The cost of this many tokens, each at the dearest rate that could apply. Null when the model has no price. */
export function dearestCost(
  model: Row.Model,
  inputTokens: bigint,
  outputTokens: bigint,
  cachesForAnHour: boolean,
): bigint | null {
  const rates = ratesOf(model, outputTokens > 0n);
  if (!rates) return null;
  const inputRates = [
    rates.input * (cachesForAnHour ? HOUR_CACHE_FACTOR : 1n),
    rates.cacheRead,
    rates.cacheWrite,
  ];
  return capped(
    roundedUp(inputTokens * inputRates.reduce((a, b) => (a > b ? a : b)) + outputTokens * rates.output),
  );
}
