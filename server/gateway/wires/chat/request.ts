import { fields, items } from "@/server/gateway/json";
import type { Extras } from "@/server/gateway/wires/extras";
import { oncePerRequest } from "@/server/gateway/wires/once-per-request";
import { openaiRequest } from "@/server/gateway/wires/openai-style";
import { loweredCaps, passFields } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { repeatCap } from "./repeat-cap";

export const OUTPUT_CAPS = ["max_tokens", "max_completion_tokens"];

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

export const chatExtras = oncePerRequest(
  ({ body: { outline } }): Extras => ({
    providerTools: items(outline.tools)
      .map(fields)
      .filter(({ type }) => type !== "function" && type !== "custom"),
    hasFile: items(outline.messages).some((message) =>
      items(fields(message).content).some((part) => fields(part).type === "file"),
    ),
  }),
);

export function prepareChat(model: RoutedModel, request: ClientRequest): ProviderRequest {
  const { body, stream } = request;
  const replaced = loweredCaps(body, model, OUTPUT_CAPS);
  // A stream carries usage only when it is asked for.
  if (stream) replaced.set("stream_options", { ...fields(body.value.stream_options), include_usage: true });
  const adaptTo =
    request.isBounded && capFieldFor(model) === "max_tokens" ? repeatCap(model, body, replaced) : undefined;
  const passed = passFields(body, model, COSTLESS, replaced);
  const prepared = openaiRequest("/chat/completions", model, request, passed);
  prepared.adaptTo = adaptTo;
  return prepared;
}

/** OpenAI's reasoning models reject `max_tokens`, and many other servers ignore its successor. */
export function capFieldFor({ provider: { address } }: RoutedModel): string {
  return /\.(openai\.com|openai\.azure\.com)$/.test(address?.origin ?? "")
    ? "max_completion_tokens"
    : "max_tokens";
}
