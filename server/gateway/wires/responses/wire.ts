import { Problem } from "@/common/errors";
import { textDemand } from "@/server/gateway/wires/demand";
import { extrasObstacle } from "@/server/gateway/wires/extras";
import { KEEP_ALIVE, openaiError, openaiErrorBody } from "@/server/gateway/wires/openai-style";
import { typedEvent } from "@/server/gateway/wires/sse";
import type { Exchange, Wire } from "@/server/gateway/wires/wire";
import { readResponsesReply } from "./reply";
import { prepareResponses } from "./request";
import { ResponsesStreamReader } from "./stream";
import { surveyResponses } from "./survey";
import { responsesViaChat } from "./via-chat/exchange";

const passThrough: Exchange = {
  prepare: prepareResponses,
  readReply: readResponsesReply,
  streamReader: () => new ResponsesStreamReader(),
};

/** OpenAI's SDK raises only an event that has an `error` field, and Codex shows only that of `response.failed`. */
function errorEvent(problem: Problem, providerBody?: string): string {
  const error = openaiError(problem, providerBody);
  const response = { id: "resp_failed", object: "response", status: "failed", output: [], error };
  return (
    typedEvent({ ...error, type: "error", sequence_number: 0, error }) +
    typedEvent({ type: "response.failed", sequence_number: 1, response })
  );
}

export const responsesWire: Wire = {
  name: "responses",
  route: "/v1/responses",
  check({ body: { outline } }) {
    if (outline.background)
      throw new Problem(
        "unsupported_field",
        "`background` is not supported: a response that outlives its call could be neither stopped nor booked.",
      );
    const isStored =
      outline.input == null && (outline.prompt || outline.previous_response_id || outline.conversation);
    if (!isStored && typeof outline.input !== "string" && !Array.isArray(outline.input))
      throw new Problem("invalid", "The request needs `input`, as a string or an array.");
  },
  exchangeWith(model, request) {
    const { wires } = model.provider;
    if (model.lane === "free" && request.body.value.prompt)
      return "is free, but a stored `prompt` may bring tools that have a fee";
    const obstacle = extrasObstacle(model, surveyResponses(request));
    if (wires.includes("responses")) return obstacle ?? passThrough;
    if (wires.includes("chat")) return obstacle ?? responsesViaChat(request);
    return "is at a provider that speaks neither Responses nor Chat";
  },
  demand: (request) =>
    textDemand(request.body, surveyResponses(request), ["max_output_tokens"], "max_output_tokens"),
  errorBody: openaiErrorBody,
  errorEvent,
  // Codex hears no comments, and gives up on a stream that has had no event for five minutes.
  keepAlive: (headers) =>
    /codex/i.test(headers["user-agent"] ?? "") ? typedEvent({ type: "keepalive" }) : KEEP_ALIVE,
};
