import type { Lane } from "@/common/lanes";
import { DEFAULT_LONG_CONTEXT_TOKENS } from "@/common/registry/fields";
import type { Row } from "@/server/db/types";
import type { Usage } from "./records";

const TOKENS_PER_PRICE = 1_000_000n;
/** Far above any real attempt, and low enough that no provider's claim can overflow a total. */
const MAX_COST_NANOS = 100_000n * 1_000_000_000n;
/** A cache entry that lasts an hour is written at twice the input price. */
const HOUR_CACHE_FACTOR = 2n;

function isLong(model: Row.Model, inputTokens: number): boolean {
  return inputTokens > (model.longContextTokens ?? DEFAULT_LONG_CONTEXT_TOKENS);
}

/** Zero is a price only on a model curated as paid. On any other it stood for "free", which no longer holds. */
function isPricedAsFree({ lane, priceInNanos, priceOutNanos }: Row.Model): boolean {
  return lane !== "paid" && !priceInNanos && !priceOutNanos;
}

/** Whether the cost of a paid attempt on it can be known. */
export function hasPrice(model: Row.Model): boolean {
  return ratesOf(model, true, false) !== undefined;
}

/** Nano-dollars per million tokens. A cache price that is not on record is the input price. Embeddings need no output price. */
function ratesOf(model: Row.Model, hasOutput: boolean, isLong: boolean) {
  const usual = model.priceInNanos;
  const output = hasOutput ? model.priceOutNanos : 0n;
  if (usual === null || output === null || isPricedAsFree(model)) return undefined;
  const input = isLong ? (model.priceLongInNanos ?? usual) : usual;
  const inStep = (price: bigint | null) =>
    price === null || usual === 0n ? (price ?? input) : (price * input + usual - 1n) / usual;
  return {
    input,
    output: isLong ? (model.priceLongOutNanos ?? output) : output,
    cacheRead: inStep(model.priceCacheReadNanos),
    cacheWrite: inStep(model.priceCacheWriteNanos),
  };
}

function roundedUp(perMillion: bigint): bigint {
  return (perMillion + TOKENS_PER_PRICE - 1n) / TOKENS_PER_PRICE;
}

function capped(nanos: bigint): bigint {
  return nanos > MAX_COST_NANOS ? MAX_COST_NANOS : nanos;
}

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

function dearest(...rates: bigint[]): bigint {
  return rates.reduce(larger);
}

function listCost(model: Row.Model, usage: Usage): bigint | null {
  const allInput = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  const rates = ratesOf(model, usage.outputTokens > 0, isLong(model, allInput));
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
  const usual = ratesOf(model, outputTokens > 0n, false);
  if (!usual) return null;
  const long = (isLong(model, Number(inputTokens)) && ratesOf(model, outputTokens > 0n, true)) || usual;
  const inputRate = dearest(
    dearest(usual.input, long.input) * (cachesForAnHour ? HOUR_CACHE_FACTOR : 1n),
    usual.cacheRead,
    usual.cacheWrite,
    long.cacheRead,
    long.cacheWrite,
  );
  return capped(roundedUp(inputTokens * inputRate + outputTokens * dearest(usual.output, long.output)));
}
