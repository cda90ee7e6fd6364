import { fields } from "@/server/gateway/json";
import { checkMessages } from "@/server/gateway/wires/check-messages";
import { textDemand } from "@/server/gateway/wires/demand";
import { extrasObstacle } from "@/server/gateway/wires/extras";
import { KEEP_ALIVE, openaiError, openaiErrorBody } from "@/server/gateway/wires/openai-style";
import { sseEvent } from "@/server/gateway/wires/sse";
import type { Exchange, Wire } from "@/server/gateway/wires/wire";
import { readChatReply } from "./reply";
import { capFieldFor, chatExtras, OUTPUT_CAPS, prepareChat } from "./request";
import { ChatStreamReader } from "./stream";

const passThrough: Exchange = {
  prepare: prepareChat,
  readReply: readChatReply,
  streamReader: ({ body: { value } }) =>
    new ChatStreamReader(
      typeof value.n === "number" && value.n > 1 ? value.n : 1,
      fields(value.stream_options).include_usage === true,
    ),
};

export const chatWire: Wire = {
  name: "chat",
  route: "/v1/chat/completions",
  check: checkMessages,
  exchangeWith: (model, request) =>
    model.provider.wires.includes("chat")
      ? (extrasObstacle(model, chatExtras(request)) ?? passThrough)
      : "is at a provider that does not speak Chat",
  demand: (request, model) => textDemand(request.body, chatExtras(request), OUTPUT_CAPS, capFieldFor(model)),
  errorBody: openaiErrorBody,
  errorEvent: (problem, providerBody) =>
    sseEvent(JSON.stringify({ error: openaiError(problem, providerBody) })),
  keepAlive: () => KEEP_ALIVE,
};
