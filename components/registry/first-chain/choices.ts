import type { Lane } from "@/common/lanes";
import type { Model, Suggestion } from "@/components/registry/types";

export interface Choice {
  id: string;
  label: string;
  suggestion: Suggestion | undefined;
}

/** A provider's chat models that are in a lane or are suggested for it, cheapest first. Those without a price come last. */
export function choicesIn(
  lane: Lane,
  provider: string,
  models: Model[],
  suggestions: Suggestion[],
): Choice[] {
  const byId = new Map(suggestions.map((suggestion) => [suggestion.id, suggestion]));
  return models
    .filter((model) => model.provider === provider && model.status === "active")
    .flatMap((model) => {
      const suggestion = byId.get(model.id);
      const { priceIn, priceOut } = { ...model, ...suggestion?.set };
      const laneAfter = model.lane ? model.effectiveLane : suggestion?.set.lane;
      if (laneAfter !== lane || suggestion?.isForChat === false) return [];
      const isPriced = lane === "paid" && priceIn && priceOut;
      const name = model.id.slice(provider.length + 1);
      const label = isPriced ? `${name} · $${priceIn} in, $${priceOut} out` : name;
      return {
        id: model.id,
        label,
        suggestion,
        usd: isPriced ? Number(priceIn) + Number(priceOut) : Number.MAX_VALUE,
      };
    })
    .sort((a, b) => a.usd - b.usd);
}
