import type { JsonObject } from "@/server/gateway/json";
import { bearerHeaders } from "@/server/gateway/wires/openai-style";
import type { ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { noteObjection, OBJECTIONS, objectionsOf } from "./objections";
import type { ChatRequest } from "./translation";

/** Fits a translated request to one model. It holds only fields that we wrote, so it suits every lane. */
export function prepareTranslated(model: RoutedModel, chat: ChatRequest, stream: boolean): ProviderRequest {
  const limit = model.row.maxOutputTokens;
  const max_tokens = limit !== null && Number(chat.outputCap) > limit ? limit : (chat.outputCap ?? undefined);
  const body: JsonObject = { model: model.name, max_tokens, ...chat.settings, messages: chat.messages };
  if (stream) Object.assign(body, { stream, stream_options: { include_usage: true } });

  const hasReasoning = chat.messages.some((message) => message.reasoning_content);
  const present = OBJECTIONS.filter((name) =>
    name === "reasoning_content" ? hasReasoning : body[name] !== undefined,
  );
  const objections = objectionsOf(model);
  const omitted = [...chat.omitted];
  for (const name of present.filter((name) => objections.has(name))) {
    if (name === "max_tokens") body.max_completion_tokens = max_tokens;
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
