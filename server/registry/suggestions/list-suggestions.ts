import { setImmediate } from "node:timers/promises";
import { groupBy } from "@/common/group-by";
import type { Suggestion } from "@/common/registry/discovery";
import type { Core } from "@/server/access/core";
import { listedFinder } from "@/server/registry/discovery/listing-patch";
import { providerOf, type Registry } from "@/server/registry/rows";
import { openCatalogue } from "./catalogue";
import { suggest } from "./suggest";

/** A look in the catalogue takes a fraction of a millisecond, and streams share this thread. */
const MODELS_PER_TURN = 50;

/** Suggestions for the models in use, from each provider's last listing and the bundled catalogue. It contacts nobody. */
export async function listSuggestions({ db, clock }: Core, registry: Registry): Promise<Suggestion[]> {
  const [rows, catalogue] = await Promise.all([db.prisma.listing.findMany(), openCatalogue(clock.now())]);
  const listings = new Map(rows.map((row) => [row.provider, row]));
  const active = [...registry.models].filter(([, { status }]) => status === "active");
  const suggestions: Suggestion[] = [];
  for (const [providerName, models] of groupBy(active, ([id]) => providerOf(id))) {
    const [provider, listing] = [registry.providers.get(providerName), listings.get(providerName)];
    if (!provider || provider.retired) continue;
    const find = listedFinder(listing?.baseUrl === provider.baseUrl ? JSON.parse(listing.models) : []);
    const lookUp = catalogue(providerName, provider.baseUrl);
    for (const [index, [id, stored]] of models.entries()) {
      if (index % MODELS_PER_TURN === 0) await setImmediate();
      const name = id.slice(providerName.length + 1);
      const suggestion = suggest({ id, name, stored, provider, listed: find(name), lookUp });
      if (suggestion) suggestions.push(suggestion);
    }
  }
  return suggestions;
}
