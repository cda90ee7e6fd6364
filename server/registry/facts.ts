import { parseUsd, toUsd } from "@/common/money";
import type { ModelFields } from "@/common/registry/fields";

export const PRICE_FIELDS = [
  "priceIn",
  "priceOut",
  "priceCacheRead",
  "priceCacheWrite",
  "priceLongIn",
  "priceLongOut",
] as const;
export const LIMIT_FIELDS = ["contextWindow", "maxOutputTokens"] as const;

/** What a listing, a catalogue or another product's file says of a model. */
export type Facts = {
  [Field in (typeof PRICE_FIELDS | typeof LIMIT_FIELDS)[number] | "longContextTokens"]?: NonNullable<
    ModelFields[Field]
  >;
};

/** Nano-dollars per million tokens, for prompts of at least `fromTokens`. */
export interface Rates {
  fromTokens?: number;
  in?: bigint;
  out?: bigint;
  cacheRead?: bigint;
  cacheWrite?: bigint;
}

/** Dollars a token, as nano-dollars a million. Moving the exponent keeps it exact. */
export function perMillion(usdPerToken: string | number | undefined): bigint | undefined {
  const [digits, exponent = 0] = String(usdPerToken).trim().split(/e/i);
  return parseUsd(`${digits}e${Number(exponent) + 6}`);
}

const usd = (nanos: bigint | undefined) => (nanos === undefined ? undefined : toUsd(nanos));

function dearest(tiers: Rates[], kind: Exclude<keyof Rates, "fromTokens">): string | undefined {
  return usd(tiers.flatMap((tier) => tier[kind] ?? []).sort((a, b) => Number(b - a))[0]);
}

/**
 * A model has one ordinary and one long-context price, so of several the dearest stands for all. Zero in and zero out
 * is no price: catalogues write it for models that charge by the item.
 */
export function toPrices(tiers: Rates[]): Facts {
  const [ordinary, long] = [
    tiers.filter((tier) => !tier.fromTokens),
    tiers.filter((tier) => tier.fromTokens),
  ];
  if (!ordinary.some((tier) => tier.in || tier.out)) return {};
  return {
    priceIn: dearest(ordinary, "in"),
    priceOut: dearest(ordinary, "out"),
    priceCacheRead: dearest(ordinary, "cacheRead"),
    priceCacheWrite: dearest(ordinary, "cacheWrite"),
    priceLongIn: dearest(long, "in"),
    priceLongOut: dearest(long, "out"),
    longContextTokens: long.flatMap((tier) => tier.fromTokens ?? []).sort((a, b) => a - b)[0],
  };
}

/** In a patch, a field that is there as `undefined` would replace the stored value. */
export function defined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}
