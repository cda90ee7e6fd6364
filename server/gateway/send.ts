import type { IncomingHttpHeaders } from "node:http";
import type { RoutedModel } from "@/server/routing/policy";
import type { Call } from "./call";
import { contractOf, keepsContract } from "./contracts/contract";
import { releaseBody } from "./json-body";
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
export function dispatchOptions(
  { provider }: RoutedModel,
  { path, headers, body }: ProviderRequest,
  pieces?: ProviderRequest["body"][],
) {
  const { origin, path: base, search } = provider.address ?? { origin: "", path: "", search: "" };
  const query = path.includes("?") ? search.replace("?", "&") : search;
  if (pieces) headers["content-length"] = String(Buffer.byteLength(body));
  // Its types leave out the iterables that its docs allow.
  return { origin, path: base + path + query, method: "POST", headers, body: (pieces ?? body) as Buffer };
}

/** A committed stream may run for minutes and is never sent again, so its request need not stay in memory. */
function releaseRequest(call: Call, { worstCase }: Step, prepared: ProviderRequest): void {
  releaseBody(call.request.body);
  if (worstCase) releaseBody(worstCase.request.body);
  call.spending = prepared.adaptTo = undefined;
  prepared.body = "";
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
  // undici keeps what it is given until the response ends, and a list can be emptied.
  const pieces = [prepared.body];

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
        onCommit() {
          releaseRequest(call, step, prepared);
          pieces.length = 0;
        },
      });
    }

    call.onStop = (failure) => upstream.stop(failure);
    const limitS = request.stream
      ? (row.firstTokenTimeoutS ?? DEFAULT_FIRST_TOKEN_TIMEOUT_S)
      : (row.timeoutS ?? DEFAULT_TIMEOUT_S);
    upstream.failAfter(limitS, "timeout");
    parts.providers.dispatch(dispatchOptions(model, prepared, request.stream ? pieces : undefined), upstream);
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
