import type { onRequestHookHandler } from "fastify";
import { Problem } from "@/common/errors";

/** Heartbeats, results and holds are not new work: the calls that are still running depend on them. */
const NEW_WORK = /^\/v1\/|^\/hub\/v1\/(claim|runs)$/;

/** The first half of a shutdown, in which what has begun may end and nothing new begins. */
export class Drain {
  isStopping = false;
  private open = 0;
  private onIdle = () => {};

  /** A GET is not waited for: it changes nothing, and a subscription never ends. */
  readonly admit: onRequestHookHandler = (request, { raw: response }, done) => {
    if (this.isStopping) {
      // The client's next request then finds another replica.
      response.setHeader("connection", "close");
      if (!NEW_WORK.test(request.routeOptions.url ?? "")) return done();
      response.setHeader("retry-after", "1");
      return done(new Problem("unavailable", "The server is stopping. Try again."));
    }
    if (request.method === "POST") {
      this.open++;
      response.on("close", this.leave);
    }
    done();
  };

  /** Resolves once every request that came before it has had the last byte of its reply. */
  begin(): Promise<void> {
    this.isStopping = true;
    return new Promise((resolve) => {
      this.onIdle = resolve;
      if (this.open === 0) resolve();
    });
  }

  private readonly leave = () => {
    if (--this.open === 0) this.onIdle();
  };
}
