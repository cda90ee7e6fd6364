import type { IncomingHttpHeaders } from "node:http";
import type { Dispatcher } from "undici";
import type { Failure } from "@/common/causes";
import type { Usage } from "@/server/ledger/records";
import type { ProviderError } from "./wires/wire";

/** How long a provider may take to close a response whose answer is over, before its connection is given up. */
const DRAIN_MS = 1000;
const ABORTED = new Error("The attempt ended.");

export interface Outcome {
  /** Undefined when the model answered. */
  error?: ProviderError;
  /** What the client has yet to get of the answer. */
  answer?: Buffer | string;
  retryAfterMs?: number;
  /** False when the request was never sent or was turned away, which costs nothing. */
  didWork: boolean;
  usage?: Usage;
  /** For estimating a stream that did not run to its usage. */
  openingUsage?: Usage;
  outputChars?: number;
  skippedEvents?: number;
}

/** Reads one response's body. */
export interface Receiver {
  /** Returns an outcome as soon as it has one. */
  data(chunk: Buffer): Outcome | undefined;
  /** The body is over: in good order, or through `failure`. */
  end(failure?: Failure): Outcome;
}

/** `Buffer.concat` copies even a single chunk. */
export function joined(chunks: Buffer[]): Buffer {
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
}

/** One request to a provider, on undici's lowest-level interface: no streams, promises or signals for each chunk. */
export class Upstream implements Dispatcher.DispatchHandler {
  controller?: Dispatcher.DispatchController;
  private receiver?: Receiver;
  private timer?: NodeJS.Timeout;
  private isSettled = false;
  private unread: Buffer[] = [];

  constructor(
    private readonly receive: (status: number, headers: IncomingHttpHeaders) => Receiver,
    private readonly resolve: (outcome: Outcome) => void,
  ) {}

  /** Replaces the running deadline. */
  failAfter(seconds: number, failure: Failure): NodeJS.Timeout | undefined {
    if (this.isSettled) return undefined;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(failure), seconds * 1000);
    return this.timer;
  }

  clearDeadline(): void {
    clearTimeout(this.timer);
  }

  /** Ends the attempt now, and closes the provider's socket so that it stops working too. */
  stop(failure: Failure): void {
    if (!this.isSettled)
      this.settle(this.read(undefined, failure) ?? { error: { failure }, didWork: Boolean(this.controller) });
    this.controller?.abort(ABORTED);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    // Stopped while connecting: nothing has been written yet, and nothing will be.
    if (this.isSettled) controller.abort(ABORTED);
    else this.controller = controller;
  }

  onResponseStart(_: unknown, status: number, headers: IncomingHttpHeaders): void {
    if (status >= 200) this.receiver = this.receive(status, headers);
  }

  /** One read from the socket may hold many chunks, and the receiver gets them as one. */
  onResponseData(_: unknown, chunk: Buffer): void {
    if (this.unread.push(chunk) === 1) process.nextTick(this.deliver);
  }

  onResponseEnd(): void {
    this.deliver();
    clearTimeout(this.timer);
    const outcome = this.isSettled ? undefined : this.read();
    if (outcome) this.settle(outcome);
  }

  onResponseError(): void {
    this.deliver();
    clearTimeout(this.timer);
    if (!this.isSettled) this.stop(this.controller ? "connection_lost" : "unreachable");
  }

  private readonly deliver = () => {
    const { unread, controller } = this;
    if (unread.length === 0) return;
    this.unread = [];
    const outcome = this.isSettled ? undefined : this.read(joined(unread));
    if (!outcome) return;
    this.settle(outcome);
    if (outcome.error) controller?.abort(ABORTED);
    else this.timer = setTimeout(() => controller?.abort(ABORTED), DRAIN_MS);
  };

  /** Without a chunk, the body is over. Timers and ticks get here too, where a throw would end the process. */
  private read(chunk?: Buffer, failure?: Failure): Outcome | undefined {
    try {
      return chunk ? this.receiver?.data(chunk) : this.receiver?.end(failure);
    } catch {
      return { error: { failure: "bad_reply" }, didWork: true };
    }
  }

  private settle(outcome: Outcome): void {
    this.isSettled = true;
    clearTimeout(this.timer);
    this.resolve(outcome);
  }
}
