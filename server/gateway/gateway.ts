import type { ServerResponse } from "node:http";
import { Agent } from "undici";
import { Problem } from "@/common/errors";
import type { Caller } from "@/server/access/caller";
import type { Core } from "@/server/access/core";
import type { Watchdog } from "@/server/alerts/watchdog";
import type { HoldTarget } from "@/server/holds/active-holds";
import type { Ledger } from "@/server/ledger/ledger";
import type { PolicyStore } from "@/server/routing/policy-store";
import { runAttempts } from "./attempt-loop";
import { Call, CLIENT_LEFT } from "./call";
import { conclude, refuse } from "./conclude";
import { SchemaChecker } from "./contracts/schema-checker";
import { countTokens } from "./count-tokens";
import { Health } from "./health";
import { InFlight } from "./in-flight";
import type { GatewayParts } from "./parts";
import { Queues } from "./queues";
import { RefusalRecords } from "./refusal-records";
import { Responder } from "./responder";
import { toProblem } from "./to-problem";
import type { ClientRequest, Wire } from "./wires/wire";

const WATCH_MS = 250;
const QUIET_AFTER_MS = 1000;

/** Serves calls, and keeps track of those in flight so that a change of policy reaches them. */
export class Gateway {
  readonly health: Health;
  private readonly parts: GatewayParts;
  private readonly inFlight = new InFlight<Call>();
  private readonly watch: NodeJS.Timeout;
  private lastCallAt = 0;
  private isClosing = false;
  private onIdle = () => {};

  constructor(core: Core, policy: PolicyStore, ledger: Ledger, watchdog: Watchdog) {
    this.health = new Health(core.clock);
    // Each attempt has its own deadlines.
    const providers = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
    this.parts = {
      core,
      policy,
      ledger,
      watchdog,
      health: this.health,
      queues: new Queues(core.clock),
      refusals: new RefusalRecords(core),
      schemas: new SchemaChecker(core.log),
      providers,
    };

    core.events.subscribe(({ events, missedSome }) => {
      if (events.some(({ topic }) => topic === "registry")) this.health.reset();
      if (missedSome || events.some(({ revision }) => revision !== null)) this.recheck();
      // Leases end many times a second, which is too often to plan every call again.
      else for (const call of this.inFlight) if (call.caller.grant.lease?.isLost) call.recheck();
    });
    this.watch = setInterval(() => core.events.isCurrent || this.recheck(), WATCH_MS);
  }

  /** Answers on `response` whatever happens, and never rejects. */
  async serve(
    wire: Wire,
    caller: Caller,
    request: ClientRequest,
    response: ServerResponse,
  ): Promise<Responder> {
    const responder = new Responder(response, wire);
    if (this.parts.ledger.isFull || this.isClosing) {
      responder.sendProblem(
        new Problem("unavailable", "The server is stopping, or cannot write its ledger."),
      );
      return responder;
    }
    const call = new Call(this.parts, wire, caller, request, responder);
    const slot = this.inFlight.add(call);
    this.lastCallAt = call.record.startedAt;
    call.bookToLease({ calls: 1 });
    this.parts.ledger.tallyForRun(call.record, "started");
    response.on("close", () => call.stop(CLIENT_LEFT));
    if (response.destroyed) call.stop(CLIENT_LEFT);
    if (request.stream) responder.keepStreamAlive();
    try {
      conclude(call, await runAttempts(call));
    } catch (error) {
      refuse(call, toProblem(error, this.parts.core.log));
    } finally {
      responder.release();
      this.inFlight.remove(slot);
      if (this.inFlight.size === 0) this.onIdle();
    }
    return responder;
  }

  /** Tells the hub that a call which is long, or waits for a busy model, is no stall. */
  showLeasesAtWork(): void {
    for (const call of this.inFlight) call.bookToLease({});
  }

  get isBusy(): boolean {
    return this.inFlight.size > 0 || this.parts.core.clock.now() - this.lastCallAt < QUIET_AFTER_MS;
  }

  /** Who is behind each call in flight in this process. */
  get callers(): HoldTarget[] {
    return Array.from(this.inFlight, ({ holdTarget }) => holdTarget);
  }

  /** A count is no call: it costs nothing, and the ledger does not hear of it. */
  countTokens(wire: Wire, caller: Caller, request: ClientRequest, response: ServerResponse) {
    return countTokens(new Call(this.parts, wire, caller, request, new Responder(response, wire)));
  }

  /** Ends every call with an error that says why, and resolves once they are all in the ledger's hands. */
  async close(): Promise<void> {
    this.isClosing = true;
    clearInterval(this.watch);
    await new Promise<void>((resolve) => {
      this.onIdle = resolve;
      if (this.inFlight.size === 0) resolve();
      for (const call of this.inFlight) call.stop(new Problem("unavailable", "The server is stopping."));
    });
    await this.parts.schemas.close();
    await this.parts.providers.destroy();
  }

  private recheck(): void {
    // Cutting a call makes two errors whose stacks nobody reads, and a hold may cut thousands.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    for (const call of this.inFlight) call.recheck();
    Error.stackTraceLimit = stackTraceLimit;
  }
}
