import { effectiveLanes } from "@/server/registry/diff";
import { providerOf, type Registry } from "@/server/registry/rows";

/** The runtime requires these, so one that has grown into a longer chain is written as its first model. */
const SPECIAL = ["judge_default", "notebooklm_fallback", "tier_ultimate_fallback"];

const tierOf = (chain: string) => /^tier-(\d{1,9})$/.exec(chain)?.[1];
const asNumber = (usd: string | null) => (usd === null ? null : Number(usd));

/**
 * The registry for a runtime that routes by `models`, `tiers` and `special`. It knows no suspension and no retired
 * provider, so lanes and statuses are written as they are in effect.
 */
export function writeModelRegistry(registry: Registry) {
  const lanes = effectiveLanes(registry);
  const chains = [...registry.chains];
  const tiers = chains
    .flatMap(([name, { models }]) => (tierOf(name) ? [[Number(tierOf(name)), models] as const] : []))
    .sort(([a], [b]) => a - b);
  const special = chains
    .filter(
      ([name, { models }]) =>
        !tierOf(name) && (SPECIAL.includes(name) ? models.length > 0 : models.length === 1),
    )
    .map(([name, { models }]) => [name, models[0]]);
  return {
    version: 1,
    models: [...registry.models].map(([id, model]) => ({
      id,
      provider: providerOf(id),
      tiers: tiers.filter(([, models]) => models.includes(id)).map(([tier]) => tier),
      ...(model.capability && { capability: model.capability }),
      status: registry.providers.get(providerOf(id))?.retired ? "deprecated" : model.status,
      cost_lane: lanes.get(id)?.lane ?? "paid",
      price_in: asNumber(model.priceIn),
      price_out: asNumber(model.priceOut),
      context_window: model.contextWindow,
    })),
    // A map, so that YAML gets numbers as keys.
    tiers: new Map(tiers),
    special: Object.fromEntries(special),
  };
}
