import type { DropReason } from "@/common/causes";
import type { RoutedModel } from "@/server/routing/policy";
import type { Call } from "./call";
import { crossingTo } from "./crossings";
import { parseObject } from "./json";
import { MAX_ERROR_BYTES } from "./limits";
import type { Turn } from "./queues";
import { exhaustedProblem } from "./refusals";
import { dispatchOptions } from "./send";
import { estimateTokens } from "./wires/messages/estimate-tokens";
import { prepareMessages } from "./wires/messages/request";

const TIMEOUT_MS = 5000;
const FORBIDDEN: DropReason[] = ["above_ceiling", "retired", "not_a_chain"];

/** Undefined when the model is busy, or its provider gives no count: many that speak Messages have no such route. */
async function askProvider(
  { parts, request, caller }: Call,
  model: RoutedModel,
): Promise<object | undefined> {
  const options = dispatchOptions(model, prepareMessages(model, request, "/messages/count_tokens"));
  let turn: Turn | undefined;
  try {
    turn = parts.queues.join(model, caller);
    if (turn?.hasToWait) return undefined;
    const { body } = await parts.providers.request({ ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > MAX_ERROR_BYTES) return undefined;
      chunks.push(chunk);
    }
    const reply = parseObject(Buffer.concat(chunks).toString());
    return typeof reply?.input_tokens === "number" ? reply : undefined;
  } catch {
    return undefined;
  } finally {
    turn?.leave(true);
  }
}

/** Only the model that a call would try first is asked, and only if that would be no crossing. Otherwise we estimate. */
export async function countTokens(call: Call): Promise<object> {
  const route = call.plan();
  const model = route.candidates.find(({ dropped }) => !dropped)?.model;
  // A count needs neither money nor a healthy model.
  const isForbidden = route.candidates.every(({ dropped }) => dropped && FORBIDDEN.includes(dropped));
  if (isForbidden) throw exhaustedProblem(route, call);
  const mayAsk = model?.provider.wires.includes("messages") && !crossingTo(model, route, undefined);
  const counted = model && mayAsk ? await askProvider(call, model) : undefined;
  return counted ?? { input_tokens: estimateTokens(call.request.body.value) };
}
