import type { IncomingHttpHeaders } from "node:http";
import type { Call } from "./call";
import { StreamReceiver } from "./receive-stream";
import { receiveError, receiveReply } from "./receive-whole";
import type { Step } from "./step";
import { type Outcome, type Receiver, Upstream } from "./upstream";
import type { ProviderRequest } from "./wires/wire";

const DEFAULT_TIMEOUT_S = 600;
const DEFAULT_FIRST_TOKEN_TIMEOUT_S = 120;
const DEFAULT_IDLE_TIMEOUT_S = 120;

/** Sends one attempt and relays its answer. It never rejects, and follows no redirect. */
export function send(
  call: Call,
  step: Step,
  prepared: ProviderRequest,
  onFirstContent: () => void,
): Promise<Outcome> {
  const { model, exchange, route } = step;
  const { request, responder, parts } = call;
  const { row, provider } = model;

  return new Promise((resolve) => {
    const upstream: Upstream = new Upstream(receive, resolve);

    function receive(status: number, headers: IncomingHttpHeaders): Receiver {
      if (status >= 300) return receiveError(model, status, headers, parts.core.clock.now());
      if (!request.stream) return receiveReply(exchange, request);
      return new StreamReceiver(exchange.streamReader(request), upstream, responder, {
        isWhole: route.settings.delivery === "whole",
        idleTimeoutS: row.idleTimeoutS ?? DEFAULT_IDLE_TIMEOUT_S,
        requestBytes: request.body.bytes,
        onFirstContent,
      });
    }

    call.onStop = (failure) => upstream.stop(failure);
    const limitS = request.stream
      ? (row.firstTokenTimeoutS ?? DEFAULT_FIRST_TOKEN_TIMEOUT_S)
      : (row.timeoutS ?? DEFAULT_TIMEOUT_S);
    upstream.failAfter(limitS, "timeout");
    const { origin, path, search } = provider.address ?? { path: "", search: "" };
    const { headers, body } = prepared;
    parts.providers.dispatch(
      { origin, path: path + prepared.path + search, method: "POST", headers, body },
      upstream,
    );
  });
}
