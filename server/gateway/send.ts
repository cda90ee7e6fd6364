import type { IncomingHttpHeaders } from "node:http";
import type { RoutedModel } from "@/server/routing/policy";
import type { Call } from "./call";
import { contractOf, keepsContract } from "./contracts/contract";
import { type StreamOptions, StreamReceiver } from "./receive-stream";
import { receiveError, receiveReply } from "./receive-whole";
import { redact } from "./redact";
import type { Step } from "./step";
import { type Outcome, type Receiver, Upstream } from "./upstream";
import type { ProviderError, ProviderRequest } from "./wires/wire";

const DEFAULT_TIMEOUT_S = 600;
const DEFAULT_FIRST_TOKEN_TIMEOUT_S = 120;
const DEFAULT_IDLE_TIMEOUT_S = 120;

function readError(
  { model, exchange }: Step,
  prepared: ProviderRequest,
  error: ProviderError,
): ProviderError {
  const { credential } = model.provider;
  const body = credential.state === "ready" ? redact(error.body ?? "", credential.value) : error.body;
  return {
    ...error,
    body: exchange.translateError?.({ ...error, body }) ?? body,
    isAdapted: prepared.adaptTo?.(error),
  };
}

/** What undici needs to send a prepared request. */
export function dispatchOptions({ provider }: RoutedModel, { path, headers, body }: ProviderRequest) {
  const { origin, path: base, search } = provider.address ?? { origin: "", path: "", search: "" };
  const query = path.includes("?") ? search.replace("?", "&") : search;
  return { origin, path: base + path + query, method: "POST", headers, body };
}

function dispatch(
  call: Call,
  step: Step,
  prepared: ProviderRequest,
  { isWhole, onFirstContent }: Pick<StreamOptions, "isWhole" | "onFirstContent">,
): Promise<Outcome> {
  const { model, exchange } = step;
  const { request, responder, parts } = call;
  const { row } = model;

  return new Promise((resolve) => {
    const upstream: Upstream = new Upstream(receive, (outcome) => {
      if (outcome.error?.body !== undefined) outcome.error = readError(step, prepared, outcome.error);
      resolve(outcome);
    });

    function receive(status: number, headers: IncomingHttpHeaders): Receiver {
      if (status >= 300) return receiveError(status, headers, parts.core.clock.now());
      if (!request.stream) return receiveReply(exchange, request);
      return new StreamReceiver(exchange.streamReader(request), upstream, responder, {
        isWhole,
        idleTimeoutS: row.idleTimeoutS ?? DEFAULT_IDLE_TIMEOUT_S,
        onFirstContent,
      });
    }

    call.onStop = (failure) => upstream.stop(failure);
    const limitS = request.stream
      ? (row.firstTokenTimeoutS ?? DEFAULT_FIRST_TOKEN_TIMEOUT_S)
      : (row.timeoutS ?? DEFAULT_TIMEOUT_S);
    upstream.failAfter(limitS, "timeout");
    parts.providers.dispatch(dispatchOptions(model, prepared), upstream);
  });
}

/** Whether the model was sent the client's own output cap, and not a lower limit of its own. */
function hasClientsCap({ wire, request }: Call, model: RoutedModel): boolean {
  const limit = model.row.maxOutputTokens ?? Infinity;
  const caps = wire.demand(request, model).capFields.map((name) => request.body.value[name]);
  return caps.some((cap) => typeof cap === "number" && cap > 0 && cap <= limit);
}

/** Sends one attempt and relays its answer. It never rejects, and follows no redirect. */
export async function send(
  call: Call,
  step: Step,
  prepared: ProviderRequest,
  onFirstContent: () => void,
): Promise<Outcome> {
  const { wire, request, parts } = call;
  const contract = contractOf(wire.name, request.body.value);
  const isWhole = contract !== undefined || step.route.settings.delivery === "whole";
  const outcome = await dispatch(call, step, prepared, { isWhole, onFirstContent });
  if (!contract || outcome.error) return outcome;
  // JSON that lost a piece can still be valid, and wrong.
  if (outcome.skippedEvents) return { ...outcome, error: { failure: "bad_reply" } };
  const answer = {
    text: String(outcome.answer),
    isStream: request.stream,
    hasClientsCap: hasClientsCap(call, step.model),
  };
  const isKept = await keepsContract(contract, answer, parts.schemas);
  return isKept ? outcome : { ...outcome, error: { failure: "contract_broken" } };
}
