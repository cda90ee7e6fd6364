import { demoRegistry } from "./registry";

const FAMILIES = ["alder", "birch", "cedar", "hazel", "larch", "maple", "rowan", "spruce", "willow", "yew"];
const SIZES_B = [3, 8, 14, 32, 70];
const LARGEST_FREE_B = 14;

/** Fifty models for a visitor to discover and curate: the smaller ones free, the others priced by their size. */
const UNKNOWN = FAMILIES.flatMap((family) =>
  SIZES_B.map((sizeB) => {
    const usdPerToken = sizeB > LARGEST_FREE_B ? sizeB / 1e8 : 0;
    return {
      id: `${family}-${sizeB}b${usdPerToken ? "" : ":free"}`,
      context_length: 65_536,
      pricing: { prompt: usdPerToken.toFixed(9), completion: (usdPerToken * 3).toFixed(9) },
    };
  }),
);

/** What a provider of the demo answers when asked for its models. */
export function demoListing(provider: string): { id: string }[] {
  const known = demoRegistry(String, "")
    .models.filter((model) => model.provider === provider)
    .map(({ id }) => ({ id: id.slice(provider.length + 1) }));
  return provider === "free-cloud" ? [...known, ...UNKNOWN] : known;
}
