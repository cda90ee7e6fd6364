import { parseObject } from "@/server/gateway/json";
import { checkChatReply } from "@/server/gateway/wires/chat/reply";
import type { Reply } from "@/server/gateway/wires/wire";
import { ChatAnswer, textPartsOf } from "./answer";
import type { ToolNames } from "./tool-names";
import type { AnswerWriter } from "./translation";

export function translateReply(body: Buffer, toolNames: ToolNames, writer: AnswerWriter): Reply {
  const text = body.toString();
  const reply = parseObject(text);
  const { error, usage } = checkChatReply(reply, text);
  if (!reply || error) return { error, usage };
  const answer = new ChatAnswer(toolNames);
  const texts = textPartsOf(answer.follow(reply)).filter((part) => part.text.trim());
  if (!answer.checkCalls()) return { error: { failure: "bad_reply" }, usage };
  const calls = answer.calls.filter(({ isCutShort }) => !isCutShort);
  return { body: writer.whole([...texts, ...calls], answer.ending), usage };
}
