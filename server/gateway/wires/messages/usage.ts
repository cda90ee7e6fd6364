import { fields, items } from "@/server/gateway/json";
import { reportedCharge, tokenCount } from "@/server/gateway/wires/usage";
import type { Usage } from "@/server/ledger/records";

/** In Messages the three input counts add up, and a compaction that the provider ran is billed on top of them. */
export function readMessagesUsage(value: unknown): Usage | undefined {
  const usage = fields(value);
  const chargedNanos = reportedCharge(usage);
  if (typeof usage.input_tokens !== "number" && chargedNanos === undefined) return undefined;
  const compactions = items(usage.iterations).filter((iteration) => fields(iteration).type === "compaction");
  const total = (name: string) =>
    tokenCount(
      compactions.reduce((sum: number, one) => sum + tokenCount(fields(one)[name]), tokenCount(usage[name])),
    );
  return {
    inputTokens: total("input_tokens"),
    cacheReadTokens: total("cache_read_input_tokens"),
    cacheWriteTokens: total("cache_creation_input_tokens"),
    hourCacheWriteTokens: tokenCount(fields(usage.cache_creation).ephemeral_1h_input_tokens),
    outputTokens: total("output_tokens"),
    chargedNanos,
  };
}
