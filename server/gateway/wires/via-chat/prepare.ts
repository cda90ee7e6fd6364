import type { JsonObject } from "@/server/gateway/json";
import { capFieldFor } from "@/server/gateway/wires/chat/request";
import { bearerHeaders } from "@/server/gateway/wires/openai-style";
import { loweredCaps } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { noteObjection, OBJECTIONS, objectionsOf } from "./objections";
import type { ChatRequest } from "./translation";

/** Fits a translated request to one model. It holds only fields that we wrote, so it suits every lane. */
export function prepareTranslated(
  model: RoutedModel,
  chat: ChatRequest,
  request: ClientRequest,
): ProviderRequest {
  const { capField } = chat;
  const { stream } = request;
  const cap =
    loweredCaps(request.body, model, [capField]).get(capField) ?? request.body.value[capField] ?? undefined;
  const body: JsonObject = {
    model: model.name,
    [capFieldFor(model)]: cap,
    ...chat.settings,
    messages: chat.messages,
  };
  if (stream) Object.assign(body, { stream, stream_options: { include_usage: true } });

  const hasReasoning = chat.messages.some((message) => message.reasoning_content);
  const present = OBJECTIONS.filter((name) =>
    name === "reasoning_content" ? hasReasoning : body[name] !== undefined,
  );
  const objections = objectionsOf(model);
  const omitted = [...chat.omitted];
  for (const name of present.filter((name) => objections.has(name))) {
    if (name === "max_tokens") body.max_completion_tokens = cap;
    else omitted.push(name);
    if (name === "reasoning_content")
      body.messages = chat.messages.map((message) => ({ ...message, [name]: undefined }));
    body[name] = undefined;
  }
  const sent = present.filter((name) => !objections.has(name));
  return {
    path: "/chat/completions",
    headers: bearerHeaders(model),
    body: JSON.stringify(body),
    omitted,
    adaptTo: (error) => noteObjection(model, sent, error),
  };
}
