import { capFieldFor } from "@/server/gateway/wires/chat/request";
import { bearerHeaders } from "@/server/gateway/wires/openai-style";
import { loweredCaps } from "@/server/gateway/wires/pass-fields";
import type { ClientRequest, ProviderRequest } from "@/server/gateway/wires/wire";
import type { RoutedModel } from "@/server/routing/policy";
import { adapt, type ChatBody } from "./adaptations";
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
  const body: ChatBody = {
    model: model.name,
    [capFieldFor(model)]: cap,
    ...chat.settings,
    messages: chat.messages,
  };
  if (stream) Object.assign(body, { stream, stream_options: { include_usage: true } });
  const omitted = [...chat.omitted];
  const adaptTo = adapt(body, model, omitted);
  return {
    path: "/chat/completions",
    headers: bearerHeaders(model),
    body: JSON.stringify(body),
    omitted,
    adaptTo,
  };
}
