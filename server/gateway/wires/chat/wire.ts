import { Problem } from "@/common/errors";
import { fields } from "@/server/gateway/json";
import { openaiErrorBody } from "@/server/gateway/wires/openai-style";
import { sseEvent } from "@/server/gateway/wires/sse";
import type { Exchange, Wire } from "@/server/gateway/wires/wire";
import { readChatReply } from "./reply";
import { hasOwnFee, prepareChat } from "./request";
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
  check({ body }) {
    if (!Array.isArray(body.value.messages))
      throw new Problem("invalid", "The request needs `messages`, as an array.");
  },
  exchangeWith: (model, { body }) =>
    model.provider.wires.includes("chat") && !(model.lane === "free" && hasOwnFee(body.value))
      ? passThrough
      : undefined,
  errorBody: openaiErrorBody,
  errorEvent: (problem) => sseEvent(openaiErrorBody(problem)),
  keepAlive: ": keep-alive\n\n",
};
