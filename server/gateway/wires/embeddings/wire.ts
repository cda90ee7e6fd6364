import { Problem } from "@/common/errors";
import { fields, isObject, items, parseObject } from "@/server/gateway/json";
import { chatWire } from "@/server/gateway/wires/chat/wire";
import { openaiRequest } from "@/server/gateway/wires/openai-style";
import { passFields } from "@/server/gateway/wires/pass-fields";
import { embeddedError } from "@/server/gateway/wires/provider-error";
import { inclusiveUsage } from "@/server/gateway/wires/usage";
import type { Exchange, Reply, Wire } from "@/server/gateway/wires/wire";

/** Those after `user` are other makers' settings, without which the vectors would differ. */
const COSTLESS = new Set([
  ...["model", "input", "encoding_format", "dimensions", "user"],
  ...["input_type", "truncate", "truncation", "task", "normalized", "output_dimension", "output_dtype"],
]);

function readReply(body: Buffer): Reply {
  const text = body.toString();
  const reply = parseObject(text);
  if (!reply) return { error: { failure: "bad_reply" } };
  if (reply.error) return { error: embeddedError(reply.error, text) };
  const counts = fields(reply.usage);
  const usage = inclusiveUsage(counts, counts.prompt_tokens ?? counts.total_tokens, undefined, 0);
  return { body, usage, error: items(reply.data).length === 0 ? { failure: "empty_reply" } : undefined };
}

function refuseStream(): never {
  throw new Problem("invalid", "Embeddings cannot be streamed.");
}

const passThrough: Exchange = {
  prepare: (model, request) =>
    openaiRequest("/embeddings", model, request, passFields(request.body, model, COSTLESS, new Map())),
  readReply,
  streamReader: refuseStream,
};

export const embeddingsWire: Wire = {
  name: "embeddings",
  route: "/v1/embeddings",
  needsSameModel: true,
  check({ body, stream }) {
    if (body.value.input == null) throw new Problem("invalid", "The request needs `input`: what to embed.");
    if (stream) refuseStream();
  },
  exchangeWith: ({ provider }) =>
    provider.wires.some((wire) => wire !== "messages")
      ? passThrough
      : "is at a provider that speaks only Messages, which has no embeddings",
  demand: ({ body: { value } }) => ({
    capFields: [],
    capField: "",
    outputs: 0,
    inputs: Math.max(1, items(value.input).length),
    refersOutside: items(value.input).some(isObject),
  }),
  errorBody: chatWire.errorBody,
  errorEvent: chatWire.errorEvent,
  keepAlive: chatWire.keepAlive,
};
