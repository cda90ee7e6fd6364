import { fields, numberOf } from "@/server/gateway/json";
import type { JsonBody } from "@/server/gateway/json-body";
import { exactItems } from "@/server/gateway/wires/exact-items";
import { loweredCaps, passFields } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { messagesHeaders } from "./headers";
import { isUnsignedThinking, surveyMessages } from "./survey";

const MIN_THINKING_TOKENS = 1024;
const BETA_QUERY = /[?&]beta=true(&|$)/;

/** Fields that no provider charges for by themselves. */
const COSTLESS = new Set([
  ...["model", "messages", "system", "max_tokens", "stream", "stop_sequences", "metadata"],
  ...["temperature", "top_p", "top_k", "tools", "tool_choice", "thinking", "output_config", "output_format"],
  ...["context_management", "cache_control", "thread", "compaction"],
]);

/** A thinking budget must stay below the output cap. */
function fitThinking({ value }: JsonBody, replaced: Map<string, unknown>): void {
  const cap = Number(replaced.get("max_tokens"));
  const thinking = fields(value.thinking);
  if (numberOf(thinking.budget_tokens) >= cap)
    replaced.set(
      "thinking",
      cap > MIN_THINKING_TOKENS ? { ...thinking, budget_tokens: cap - 1 } : { type: "disabled" },
    );
}

function withoutUnsignedThinking(body: JsonBody): unknown[] {
  return exactItems(body, "messages").flatMap((message) => {
    const { content } = fields(message);
    if (!Array.isArray(content)) return [message];
    const kept = content.filter((block) => !isUnsignedThinking(fields(block)));
    return kept.length > 0 ? [{ ...fields(message), content: kept }] : [];
  });
}

export function prepareMessages(
  model: RoutedModel,
  request: ClientRequest,
  path = "/messages",
): ProviderRequest {
  const replaced = loweredCaps(request.body, model, ["max_tokens"]);
  fitThinking(request.body, replaced);
  // Claude rejects a history with thinking that it did not sign, which is what another model's turn leaves behind.
  if (surveyMessages(request).hasUnsignedThinking && /claude/i.test(model.name))
    replaced.set("messages", withoutUnsignedThinking(request.body));
  const { body, omitted } = passFields(request.body, model, COSTLESS, replaced);
  if (replaced.has("messages")) omitted.push("unsigned thinking");
  const headers = messagesHeaders(model, request.headers, omitted);
  return { path: BETA_QUERY.test(request.url) ? `${path}?beta=true` : path, headers, body, omitted };
}
