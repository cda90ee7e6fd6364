import { z } from "zod";
import { modelFields } from "@/common/registry/fields";
import { type Facts, perMillion, type Rates, toPrices } from "@/server/registry/facts";

/** One entry of a provider's listing, in the same terms whatever its format. */
export interface ListedModel {
  name: string;
  remoteHost?: string;
  /** Undefined when the listing gives no prices. Only `priced` says anything for certain. */
  pricing?: "priced" | "zero" | "variable";
  facts: Facts;
  /** False when the listing says that it does not answer in text. */
  writesText: boolean;
}

/** A detail that cannot be read is unknown; it does not spoil the listing. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const amount = lenient(z.union([z.string(), z.number()]));
const tokens = lenient(modelFields.shape.contextWindow.unwrap());
const words = lenient(z.array(z.string()));
const rates = z.object({
  prompt: amount,
  completion: amount,
  input_cache_read: amount,
  input_cache_write: amount,
  min_prompt_tokens: tokens,
});

export const entrySchema = z.object({
  id: lenient(z.string()),
  name: lenient(z.string()),
  type: lenient(z.string()),
  owned_by: lenient(z.string()),
  remote_host: lenient(z.string()),
  remote_model: lenient(z.string()),
  capabilities: words,
  details: lenient(z.object({ context_length: tokens })),
  context_length: tokens,
  context_window: tokens,
  max_context_length: tokens,
  max_input_tokens: tokens,
  max_model_len: tokens,
  max_completion_tokens: tokens,
  max_tokens: tokens,
  top_provider: lenient(z.object({ max_completion_tokens: tokens })),
  architecture: lenient(z.object({ output_modalities: words })),
  pricing: lenient(rates.extend({ request: amount, overrides: lenient(z.array(rates)) })),
});
export type Entry = z.output<typeof entrySchema>;

function toRates(given: z.output<typeof rates>): Rates {
  return {
    fromTokens: given.min_prompt_tokens,
    in: perMillion(given.prompt),
    out: perMillion(given.completion),
    cacheRead: perMillion(given.input_cache_read),
    cacheWrite: perMillion(given.input_cache_write),
  };
}

function readPricing({ pricing }: Entry): Pick<ListedModel, "pricing" | "facts"> {
  const tiers = pricing ? [pricing, ...(pricing.overrides ?? [])] : [];
  const amounts = tiers
    .flatMap((tier) => [tier.prompt, tier.completion, tier.input_cache_read, tier.input_cache_write])
    .concat(pricing?.request)
    .flatMap((given) => (given === undefined ? [] : Number(given)));
  if (amounts.some((usd) => usd > 0)) return { pricing: "priced", facts: toPrices(tiers.map(toRates)) };
  if (amounts.length === 0) return { facts: {} };
  return { pricing: amounts.every((usd) => usd === 0) ? "zero" : "variable", facts: {} };
}

function remoteHostOf({ remote_host, remote_model }: Entry): string | undefined {
  if (!remote_host && !remote_model) return undefined;
  return modelFields.shape.remoteHost.safeParse(remote_host).data ?? "another host";
}

export function toListedModel(entry: Entry): ListedModel {
  const { pricing, facts } = readPricing(entry);
  const name = entry.id ?? entry.name ?? "";
  const contextWindow =
    entry.context_length ??
    entry.context_window ??
    entry.max_context_length ??
    entry.max_input_tokens ??
    entry.max_model_len ??
    entry.details?.context_length;
  const maxOutputTokens =
    entry.top_provider?.max_completion_tokens ?? entry.max_completion_tokens ?? entry.max_tokens;
  return {
    // Google lists a prefix that calls leave out.
    name: entry.owned_by === "google" ? name.replace(/^models\//, "") : name,
    remoteHost: remoteHostOf(entry),
    pricing,
    facts: { ...facts, contextWindow, maxOutputTokens },
    writesText:
      (entry.architecture?.output_modalities?.every((kind) => kind === "text") ?? true) &&
      (entry.capabilities?.includes("completion") ?? true),
  };
}
