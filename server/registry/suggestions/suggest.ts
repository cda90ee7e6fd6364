import type { Suggestion } from "@/common/registry/discovery";
import type { ModelFields, ProviderFields } from "@/common/registry/fields";
import type { ListedModel } from "@/server/registry/discovery/listed-model";
import { defined, type Facts, LIMIT_FIELDS, PRICE_FIELDS } from "@/server/registry/facts";
import type { CatalogueEntry } from "./catalogue";
import { suggestLane } from "./suggest-lane";

const NOT_FOR_CHAT =
  /embed|rerank|whisper|transcri|tts|audio|realtime|image|dall-e|moderation|guard|davinci|babbage/i;

export interface Known {
  id: string;
  name: string;
  stored: ModelFields;
  provider: ProviderFields;
  listed: ListedModel | undefined;
  lookUp(name: string): CatalogueEntry | undefined;
}

interface Part {
  set: Partial<ModelFields>;
  reason?: string;
}

function pricesOf(facts: Facts): Partial<ModelFields> {
  const { contextWindow, maxOutputTokens, ...prices } = facts;
  return defined(prices);
}

function lanePart({ id, stored, provider, listed }: Known): Part {
  const paidBecause = (reason: string): Part => ({ set: { lane: "paid", evidence: reason }, reason });
  const isSuspended = stored.lane !== "paid" && stored.suspension === "listed_price";
  if (isSuspended && listed?.pricing === "priced") return paidBecause("Its provider now lists a price.");
  if (stored.lane) return { set: {} };
  const signs = { pricing: listed?.pricing, remoteHost: stored.remoteHost };
  const { lane, reason, needsOwnHardware } = suggestLane(id, provider, signs);
  if (lane === "local" && PRICE_FIELDS.some((field) => Number(stored[field]) > 0))
    return paidBecause("It has a price in the registry.");
  return { set: needsOwnHardware ? {} : { lane, evidence: stored.evidence ?? reason }, reason };
}

function pricePart({ name, stored, listed }: Known, entry: CatalogueEntry | undefined): Part {
  const lacksPrice = stored.priceIn === null || stored.priceOut === null;
  if (listed?.pricing) {
    const set = pricesOf(listed.facts);
    if (!set.priceIn && !set.priceOut) return { set: {} };
    if (lacksPrice)
      return { set, reason: stored.lane === "paid" ? "The price is from its listing." : undefined };
    // A lower listed price may be a discount that ends; a higher one makes budgets count too little.
    const hasRisen =
      Number(set.priceIn) > Number(stored.priceIn) || Number(set.priceOut) > Number(stored.priceOut);
    return hasRisen ? { set, reason: "Its listed price is above the one in the registry." } : { set: {} };
  }
  if (!lacksPrice || !entry?.facts.priceIn || stored.remoteHost) return { set: {} };
  const source = entry.name === name ? "" : `'s entry for ${entry.name}, a near name`;
  const kept = PRICE_FIELDS.filter((field) => stored[field] !== null).map((field) => [field, undefined]);
  return {
    set: pricesOf({ ...entry.facts, ...Object.fromEntries(kept) }),
    reason: `The price is from the bundled catalogue${source}: check it.`,
  };
}

/** A price above zero would keep the model paid, whatever lane is confirmed. */
function withoutPrice({ stored }: Known): Part {
  const priced = PRICE_FIELDS.filter((field) => Number(stored[field]) > 0);
  return {
    set: Object.fromEntries(priced.map((field) => [field, null])),
    reason: priced.length > 0 ? "Confirming clears its price." : undefined,
  };
}

function limitsPart({ stored, listed }: Known, entry: CatalogueEntry | undefined): Part {
  const missing = LIMIT_FIELDS.filter((field) => stored[field] === null);
  const set = defined(
    Object.fromEntries(missing.map((field) => [field, listed?.facts[field] ?? entry?.facts[field]])),
  );
  const found = missing.filter((field) => field in set);
  if (found.length === 0) return { set };
  const isListed = found.every((field) => listed?.facts[field]);
  return { set, reason: `Limits are from ${isListed ? "its listing" : "the bundled catalogue"}.` };
}

/** What a person might confirm about one model: what it lacks, as an edit. Undefined when there is nothing to say. */
export function suggest(known: Known): Suggestion | undefined {
  const { id, name, stored, listed } = known;
  const lacksFacts = [stored.priceIn, stored.priceOut, stored.contextWindow].includes(null);
  const entry = lacksFacts && !listed?.pricing ? known.lookUp(name) : undefined;
  const lane = lanePart(known);
  const parts = [lane];
  if ((lane.set.lane ?? stored.lane) === "paid") parts.push(pricePart(known, entry));
  else if (lane.set.lane) parts.push(withoutPrice(known));
  parts.push(limitsPart(known, entry));

  const reason = parts.flatMap((part) => part.reason ?? []).join(" ");
  if (!reason) return undefined;
  const set: Partial<ModelFields> = Object.assign({}, ...parts.map((part) => part.set));
  const restsOn = new Set(["lane", "suspension", ...Object.keys(set)]);
  const seen = Object.fromEntries(Object.entries(stored).filter(([field]) => restsOn.has(field)));
  return { id, set, seen, reason, isForChat: (listed?.writesText ?? true) && !NOT_FOR_CHAT.test(name) };
}
