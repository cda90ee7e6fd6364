import { fields, items, type JsonObject } from "@/server/gateway/json";
import { bearerHeaders } from "@/server/gateway/wires/openai-style";
import { loweredCaps, passFields } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";

const OUTPUT_CAPS = ["max_tokens", "max_completion_tokens"];

/** Fields that no provider charges for by themselves. */
const COSTLESS = new Set([
  ...OUTPUT_CAPS,
  ...[
    "model",
    "messages",
    "stream",
    "stream_options",
    "n",
    "stop",
    "seed",
    "user",
    "usage",
    "response_format",
  ],
  ...[
    "temperature",
    "top_p",
    "top_k",
    "min_p",
    "presence_penalty",
    "frequency_penalty",
    "repetition_penalty",
  ],
  ...["logit_bias", "logprobs", "top_logprobs", "tools", "tool_choice", "parallel_tool_calls"],
  ...["functions", "function_call", "reasoning", "reasoning_effort", "include_reasoning", "verbosity"],
  "chat_template_kwargs",
]);

/** A tool that the provider runs, or a file that it parses, has a fee of its own even on a free model. */
export function hasOwnFee({ tools, messages }: JsonObject): boolean {
  const isClientTool = (tool: unknown) => fields(tool).type === "function" || fields(tool).type === "custom";
  const hasFile = (message: unknown) =>
    items(fields(message).content).some((part) => fields(part).type === "file");
  return !items(tools).every(isClientTool) || items(messages).some(hasFile);
}

export function prepareChat(model: RoutedModel, { body, stream }: ClientRequest): ProviderRequest {
  const replaced = loweredCaps(body, model, OUTPUT_CAPS);
  // A stream carries usage only when it is asked for.
  if (stream) replaced.set("stream_options", { ...fields(body.value.stream_options), include_usage: true });
  const passed = passFields(body, model, COSTLESS, replaced);
  return {
    path: "/chat/completions",
    headers: bearerHeaders(model),
    body: passed.body,
    omitted: passed.omitted,
  };
}
