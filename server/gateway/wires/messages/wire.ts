import { checkMessages } from "@/server/gateway/wires/check-messages";
import { textDemand } from "@/server/gateway/wires/demand";
import { extrasObstacle } from "@/server/gateway/wires/extras";
import { readErrorBody } from "@/server/gateway/wires/provider-error";
import { sseEvent, typedEvent } from "@/server/gateway/wires/sse";
import type { Exchange, Wire } from "@/server/gateway/wires/wire";
import { messagesErrorBody } from "./errors";
import { readMessagesReply } from "./reply";
import { prepareMessages } from "./request";
import { MessagesStreamReader } from "./stream";
import { surveyMessages } from "./survey";
import { messagesViaChat } from "./via-chat/exchange";

const passThrough: Exchange = {
  prepare: (model, request) => prepareMessages(model, request),
  readReply: readMessagesReply,
  streamReader: () => new MessagesStreamReader(),
};

export const messagesWire: Wire = {
  name: "messages",
  route: "/v1/messages",
  check: checkMessages,
  exchangeWith(model, request) {
    const { wires } = model.provider;
    const obstacle = extrasObstacle(model, surveyMessages(request));
    if (wires.includes("messages")) return obstacle ?? passThrough;
    if (wires.includes("chat")) return obstacle ?? messagesViaChat(request);
    return "is at a provider that speaks neither Messages nor Chat";
  },
  demand: (request) => textDemand(request.body, surveyMessages(request), ["max_tokens"], "max_tokens"),
  errorBody: messagesErrorBody,
  errorEvent: (problem, providerBody) =>
    sseEvent(messagesErrorBody(problem, readErrorBody(providerBody).message), "error"),
  keepAlive: () => typedEvent({ type: "ping" }),
};
