import { messagesErrorBody } from "@/server/gateway/wires/messages/errors";
import { viaChat } from "@/server/gateway/wires/via-chat/exchange";
import { messagesToChat } from "./convert-request";
import { MessagesWriter } from "./writer";

export const messagesViaChat = viaChat({
  toChat: messagesToChat,
  writer: (request) => new MessagesWriter(request),
  // These are the words on which Claude Code compacts its conversation.
  errorBody: ({ status, message, isOverflow }) =>
    messagesErrorBody({ status, message: isOverflow ? `prompt is too long: ${message}` : message }),
});
