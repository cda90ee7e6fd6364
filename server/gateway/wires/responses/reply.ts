import { fields, items, parseObject } from "@/server/gateway/json";
import { embeddedError } from "@/server/gateway/wires/provider-error";
import { inclusiveUsage } from "@/server/gateway/wires/usage";
import type { ProviderError, Reply } from "@/server/gateway/wires/wire";
import type { Usage } from "@/server/ledger/records";

export function readResponsesUsage(value: unknown): Usage | undefined {
  const usage = fields(value);
  return inclusiveUsage(usage, usage.input_tokens, usage.input_tokens_details, usage.output_tokens);
}

/** The error of a failed response, as the body that an HTTP error would have had. */
export function responseError(error: unknown): ProviderError {
  return embeddedError(error, JSON.stringify({ error: error ?? {} }));
}

export function readResponsesReply(body: Buffer): Reply {
  const reply = parseObject(body.toString());
  if (!reply) return { error: { failure: "bad_reply" } };
  const usage = readResponsesUsage(reply.usage);
  if (reply.error || reply.status === "failed") return { error: responseError(reply.error), usage };
  const isAnswer =
    reply.status === "completed" ||
    reply.status === "incomplete" ||
    (!reply.status && items(reply.output).length > 0);
  return isAnswer ? { body, usage } : { error: { failure: "empty_reply" }, usage };
}
