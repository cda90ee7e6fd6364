import type { IncomingHttpHeaders } from "node:http";
import type { Failure } from "@/common/causes";
import { MAX_ERROR_BYTES, MAX_HELD_BYTES } from "./limits";
import { joined, type Outcome, type Receiver } from "./upstream";
import { classifyError } from "./wires/provider-error";
import type { ClientRequest, Exchange } from "./wires/wire";

/** Gathers a body, and reads it once it is over or has passed the limit. */
class WholeBody implements Receiver {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly read: (body: Buffer, failure?: Failure) => Outcome,
  ) {}

  data(chunk: Buffer): Outcome | undefined {
    this.bytes += chunk.length;
    this.chunks.push(chunk);
    return this.bytes > this.maxBytes ? this.end("reply_too_large") : undefined;
  }

  end(failure?: Failure): Outcome {
    return this.read(joined(this.chunks), failure);
  }
}

export function receiveReply(exchange: Exchange, request: ClientRequest): Receiver {
  return new WholeBody(MAX_HELD_BYTES, (body, failure) => {
    if (failure) return { error: { failure }, didWork: true };
    const { error, usage, body: answer } = exchange.readReply(body, request);
    // An error inside a 200 is as free as one with a status of its own, unless it comes with usage.
    return { error, usage, answer, didWork: !error?.status || usage !== undefined };
  });
}

function retryAfterMs(headers: IncomingHttpHeaders, nowMs: number): number | undefined {
  const after = headers["retry-after"] || "none";
  const readings = [Number(headers["retry-after-ms"]), Number(after) * 1000, Date.parse(after) - nowMs];
  const waitMs = readings.find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(0, waitMs);
}

export function receiveError(status: number, headers: IncomingHttpHeaders, nowMs: number): Receiver {
  return new WholeBody(MAX_ERROR_BYTES, (bytes) => {
    const body = bytes.toString();
    return {
      error: { failure: classifyError(status, body), status, body },
      retryAfterMs: retryAfterMs(headers, nowMs),
      didWork: false,
    };
  });
}
