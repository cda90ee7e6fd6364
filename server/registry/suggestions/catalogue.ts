import type { ModelPrice } from "@pydantic/genai-prices";
import { parseUsd } from "@/common/money";
import { type Facts, type Rates, toPrices } from "@/server/registry/facts";

export interface CatalogueEntry {
  /** The catalogue matches loosely, so this may be another model's name. */
  name: string;
  facts: Facts;
}

const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function toTiers(price: ModelPrice): Rates[] {
  const { input_mtok, output_mtok, cache_read_mtok, cache_write_mtok } = price;
  const kinds = {
    in: input_mtok,
    out: output_mtok,
    cacheRead: cache_read_mtok,
    cacheWrite: cache_write_mtok,
  };
  return Object.entries(kinds).flatMap(([kind, rate]): Rates[] => {
    if (rate === undefined) return [];
    const tiers =
      typeof rate === "number"
        ? [{ start: 0, price: rate }]
        : [{ start: 0, price: rate.base }, ...rate.tiers];
    return tiers.map(({ start, price }) => ({ fromTokens: start, [kind]: parseUsd(price.toFixed(9)) }));
  });
}

/** The bundled price catalogue. It takes megabytes, so it is loaded on first use; it is never updated over the network. */
export async function openCatalogue(nowMs: number) {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");

  return (providerName: string, baseUrl: string | null) => {
    const provider =
      (baseUrl ? findProvider({ providerApiUrl: baseUrl }) : undefined) ??
      findProvider({ providerId: providerName });

    return (name: string): CatalogueEntry | undefined => {
      const priceAt = (ms: number) =>
        provider && calcPrice({}, name, { providerId: provider.id, timestamp: new Date(ms) });
      const found = priceAt(nowMs);
      if (!found) return undefined;
      const { id, prices, context_window } = found.model;
      const hasOffPeak =
        Array.isArray(prices) && prices.some(({ constraint }) => constraint?.type === "time_of_date");
      const allDay = hasOffPeak ? HOURS.flatMap((hour) => priceAt(nowMs + hour * 3_600_000) ?? []) : [found];
      const facts = toPrices(allDay.flatMap(({ model_price }) => toTiers(model_price)));
      return { name: id, facts: { ...facts, contextWindow: context_window } };
    };
  };
}
