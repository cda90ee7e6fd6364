import { IncomingMessage, ServerResponse } from "node:http";
import { Socket } from "node:net";
import { Problem } from "@/common/errors";
import type { Lane } from "@/common/lanes";
import { MODEL_TESTS } from "@/common/model-tests";
import type { Actor } from "@/server/access/actor";
import type { Caller } from "@/server/access/caller";
import type { Policy, RoutedModel } from "@/server/routing/policy";
import type { Gateway } from "./gateway";
import { readRequest } from "./read-request";
import { capFieldFor } from "./wires/chat/request";
import { chatWire } from "./wires/chat/wire";
import { embeddingsWire } from "./wires/embeddings/wire";
import { messagesWire } from "./wires/messages/wire";
import { responsesWire } from "./wires/responses/wire";

const PROMPT = "Say OK.";
/** The lowest that every provider accepts. */
const OUTPUT_CAP = 16;

function tinyRequest(model: RoutedModel) {
  const messages = [{ role: "user", content: PROMPT }];
  if (/embed/i.test(`${model.name} ${model.row.capability}`)) return { wire: embeddingsWire, input: PROMPT };
  const { wires } = model.provider;
  if (wires.includes("chat")) return { wire: chatWire, messages, [capFieldFor(model)]: OUTPUT_CAP };
  if (wires.includes("messages")) return { wire: messagesWire, messages, max_tokens: OUTPUT_CAP };
  return { wire: responsesWire, input: PROMPT, max_output_tokens: OUTPUT_CAP };
}

/** Makes one real call, bound like any other. `maxLane` is the lane that the person saw, and so agreed to. */
export async function testModel(
  gateway: Gateway,
  policy: Policy,
  actor: Actor,
  { id, maxLane }: { id: string; maxLane: Lane },
) {
  const model = policy.models.get(id);
  if (!model) throw new Problem("not_found", `The registry has no model "${id}".`);
  const { wire, ...body } = tinyRequest(model);
  const head = { headers: { "x-lanekeeper-max-cost-lane": maxLane }, url: wire.route };
  const request = readRequest(wire, head, Buffer.from(JSON.stringify({ model: id, ...body })));
  const who = { project: MODEL_TESTS, agent: actor.name };
  const caller: Caller = {
    ...who,
    grant: { ...who, keyId: actor.id, prefix: "", executor: null, ceiling: null, isRevoked: false },
  };
  // Connected to nothing, since only the outcome matters.
  const response = new ServerResponse(new IncomingMessage(new Socket()));
  const { headers, problem } = await gateway.serve(wire, caller, request, response);
  const callId = headers["x-lanekeeper-call-id"];
  if (!callId) throw problem;
  return { callId: String(callId), problem: problem?.message ?? null };
}
