import { parseObject } from "@/server/gateway/json";
import { embeddedError } from "@/server/gateway/wires/provider-error";
import type { Reply } from "@/server/gateway/wires/wire";
import { readMessagesUsage } from "./usage";

export function readMessagesReply(body: Buffer): Reply {
  const text = body.toString();
  const reply = parseObject(text);
  if (!reply) return { error: { failure: "bad_reply" } };
  const usage = readMessagesUsage(reply.usage);
  if (reply.error) return { error: embeddedError(reply.error, text), usage };
  const isAnswer = Array.isArray(reply.content) && (reply.content.length > 0 || reply.stop_reason);
  return isAnswer ? { body, usage } : { error: { failure: "empty_reply" }, usage };
}
