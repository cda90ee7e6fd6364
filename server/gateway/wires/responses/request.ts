import { fields } from "@/server/gateway/json";
import { exactItems } from "@/server/gateway/wires/exact-items";
import { openaiRequest } from "@/server/gateway/wires/openai-style";
import { loweredCaps, passFields } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { DEFAULT_SEARCH, toolsWithoutDefaultSearch } from "./default-search";
import { isOwnReasoning, surveyResponses } from "./survey";

/** Fields that no provider charges for by themselves. */
const COSTLESS = new Set([
  ...["model", "input", "instructions", "max_output_tokens", "stream", "stream_options", "include", "text"],
  ...["temperature", "top_p", "top_logprobs", "tools", "tool_choice", "parallel_tool_calls", "reasoning"],
  ...["store", "previous_response_id", "conversation", "truncation", "prompt_cache_key"],
  ...["metadata", "user", "safety_identifier"],
]);

export function prepareResponses(model: RoutedModel, request: ClientRequest): ProviderRequest {
  const { body } = request;
  const replaced = loweredCaps(body, model, ["max_output_tokens"]);
  if (surveyResponses(request).hasOwnReasoning)
    replaced.set(
      "input",
      exactItems(body, "input").filter((item) => !isOwnReasoning(fields(item))),
    );
  const tools = (model.lane === "free" || request.isBounded) && toolsWithoutDefaultSearch(body.value);
  if (tools) replaced.set("tools", tools);
  const passed = passFields(body, model, COSTLESS, replaced);
  if (replaced.has("input")) passed.omitted.push("translated reasoning");
  if (tools) passed.omitted.push(DEFAULT_SEARCH);
  return openaiRequest("/responses", model, request, passed);
}
