import { openaiErrorType } from "@/server/gateway/wires/openai-style";
import { viaChat } from "@/server/gateway/wires/via-chat/exchange";
import { responsesToChat } from "./convert-request";
import { ResponsesWriter } from "./writer";

export const responsesViaChat = viaChat({
  toChat: responsesToChat,
  writer: (request) => new ResponsesWriter(request),
  errorBody: ({ status, message, code, isOverflow }) =>
    JSON.stringify({
      error: {
        message,
        type: openaiErrorType(status),
        param: null,
        code: isOverflow ? "context_length_exceeded" : code || null,
      },
    }),
});
