import { fields } from "@/server/gateway/json";
import { inclusiveUsage } from "@/server/gateway/wires/usage";
import type { Usage } from "@/server/ledger/records";

export function readChatUsage(value: unknown): Usage | undefined {
  const usage = fields(value);
  return inclusiveUsage(usage, usage.prompt_tokens, usage.prompt_tokens_details, usage.completion_tokens);
}
