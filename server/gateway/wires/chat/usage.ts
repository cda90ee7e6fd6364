import { fields } from "@/server/gateway/json";
import { inclusiveUsage } from "@/server/gateway/wires/usage";
import type { Usage } from "@/server/ledger/records";

export function readChatUsage(usage: unknown): Usage | undefined {
  const { prompt_tokens, prompt_tokens_details, completion_tokens, cost } = fields(usage);
  return inclusiveUsage(prompt_tokens, prompt_tokens_details, completion_tokens, cost);
}
