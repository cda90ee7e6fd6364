import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { finished } from "node:stream";
import type { Problem } from "@/common/errors";
import type { Wire } from "./wires/wire";

/** Proxies and clients give up on a response that stays silent for much longer. */
const KEEP_ALIVE_MS = 15_000;
/** How long the end of an answer is kept for a client that reads none of it. */
const UNREAD_MS = 120_000;

/** The event on a response whose stream has been committed. */
export const COMMITTED = Symbol("committed");

/** The client's side of a call. Until a stream is opened, the status is still ours to choose. */
export class Responder {
  /** Sent with whatever goes out first. */
  readonly headers: OutgoingHttpHeaders = {};
  /** Part of an answer has gone out, so no other model can take over. */
  isCommitted = false;
  /** What the client was told, if the call failed. */
  problem: Problem | undefined;
  private keepAlive?: NodeJS.Timeout;
  private unread: NodeJS.Timeout | undefined;

  constructor(
    private readonly response: ServerResponse,
    private readonly wire: Wire,
  ) {}

  /** Opens the stream with keep-alives if no answer has begun after a while, and fills later silences too. */
  keepStreamAlive(): void {
    this.keepAlive = setInterval(() => {
      if (!this.response.headersSent) {
        // The model being tried may not be the one that answers, and a crossing may be still to come.
        this.nameModel(undefined);
        if (this.headers["x-lanekeeper-crossings"] === 0) delete this.headers["x-lanekeeper-crossings"];
      }
      this.openStream();
      this.response.write(this.wire.keepAlive(this.response.req.headers));
    }, KEEP_ALIVE_MS);
  }

  nameModel(model: { id: string; lane: string } | undefined): void {
    if (model) {
      this.headers["x-lanekeeper-model"] = model.id;
      this.headers["x-lanekeeper-lane"] = model.lane;
    } else {
      delete this.headers["x-lanekeeper-model"];
      delete this.headers["x-lanekeeper-lane"];
    }
  }

  /** False when the client is not keeping up: see `whenDrained`. */
  writeStream(text: string): boolean {
    if (!this.isCommitted) this.response.emit(COMMITTED);
    this.isCommitted = true;
    this.openStream();
    this.keepAlive?.refresh();
    return this.response.write(text);
  }

  /** Closes the connection of a client that takes longer than `limitS`, which ends its call as abandoned. */
  whenDrained(limitS: number, then: () => void): void {
    const { response } = this;
    this.unread ??= setTimeout(() => response.destroy(), limitS * 1000);
    response.once("drain", () => {
      clearTimeout(this.unread);
      this.unread = undefined;
      then();
    });
  }

  endStream(text: Buffer | string): void {
    this.openStream();
    this.response.end(text);
  }

  sendJson(status: number, body: Buffer | string): void {
    this.headers["content-type"] = "application/json";
    this.headers["content-length"] = Buffer.byteLength(body);
    const { response } = this;
    response.writeHead(status, this.headers);
    if (response.req.complete) response.end(body);
    else {
      // Closing on a client that is still sending resets its connection, and it never reads the refusal.
      response.write(body);
      finished(response.req.resume(), () => response.end());
    }
  }

  /** `providerBody` goes out in place of our own wording, while the status can still be set. */
  sendProblem(problem: Problem, providerBody?: string): void {
    this.problem = problem;
    if (this.response.headersSent) {
      this.endStream(this.wire.errorEvent(problem, providerBody));
      return;
    }
    this.headers["x-lanekeeper-error"] = problem.code;
    if (problem.status < 500 && problem.status !== 429) this.headers["x-should-retry"] = "false";
    this.sendJson(problem.status, providerBody ?? this.wire.errorBody(problem));
  }

  release(): void {
    clearInterval(this.keepAlive);
    clearTimeout(this.unread);
    if (this.response.writableLength > 0) this.response.setTimeout(UNREAD_MS);
  }

  private openStream(): void {
    if (this.response.headersSent) return;
    this.headers["content-type"] = "text/event-stream; charset=utf-8";
    this.headers["cache-control"] = "no-cache, no-transform";
    // nginx would otherwise gather the events.
    this.headers["x-accel-buffering"] = "no";
    this.response.writeHead(200, this.headers);
  }
}
