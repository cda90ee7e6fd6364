import type { Unavailable } from "@/common/causes";
import { Problem } from "@/common/errors";
import { isDearer } from "@/common/lanes";
import { agentNameOf, type Caller } from "@/server/access/caller";
import { leaseLost, leaseLostTo } from "@/server/access/lease-lost";
import { newId } from "@/server/db/ids";
import { type HoldTarget, holdsOn } from "@/server/holds/active-holds";
import type { LeaseUsage } from "@/server/ledger/lease-usage";
import { dayAt } from "@/server/ledger/periods";
import type { CallRecord, CrossingRecord } from "@/server/ledger/records";
import { effectiveCeiling } from "@/server/routing/ceiling";
import { planRoute, type Route } from "@/server/routing/plan-route";
import type { RoutedModel } from "@/server/routing/policy";
import type { Move } from "./crossings";
import type { GatewayParts } from "./parts";
import { ownCeilings } from "./read-request";
import { ceilingLoweredProblem, heldProblem } from "./refusals";
import type { Responder } from "./responder";
import { Spending } from "./spending";
import type { Miss } from "./step";
import { NOT_A_NAME } from "./wires/pass-fields";
import type { ClientRequest, Obstacle, Wire } from "./wires/wire";

/** Anything else in `model` may be a prompt in the wrong place, and is not recorded. */
const MODEL_NAME = /^[!-~]+$/;

/** The status that nginx made the custom for a client that left. Nobody receives it. */
export const CLIENT_LEFT = new Problem("invalid", "The client left.", 499);

/** One client request, from its arrival to its last byte: who may go on, and what has been tried. */
export class Call {
  readonly record: CallRecord;
  readonly holdTarget: HoldTarget;
  readonly misses: Miss[] = [];
  /** The crossing that led to the model being tried. Its retries add to the same cost. */
  crossing: CrossingRecord | undefined;
  /** The model that an attempt is running on. */
  running: RoutedModel | undefined;
  /** Why it must end, once it must. */
  stopped: Problem | undefined;
  /** Ends whatever the call is waiting for. */
  onStop: ((failure: "cut" | "abandoned") => void) | undefined;
  spending: Spending | undefined;
  /** The ledger has heard of it. */
  wasSaved = false;
  private crossings = 0;

  constructor(
    readonly parts: GatewayParts,
    readonly wire: Wire,
    readonly caller: Caller,
    readonly request: ClientRequest,
    readonly responder: Responder,
  ) {
    const startedAt = parts.core.clock.now();
    this.record = {
      id: newId(startedAt),
      startedAt,
      project: caller.project,
      agent: caller.agent,
      taskId: caller.grant.lease?.taskId ?? null,
      leaseId: caller.grant.lease?.id ?? null,
      runId: caller.grant.runId ?? null,
      keyId: caller.grant.keyId,
      accounts: caller.grant.budgets?.length
        ? JSON.stringify(caller.grant.budgets.map(({ account }) => account))
        : null,
      replica: parts.ledger.replica,
      neededNanos: null,
      wire: wire.name,
      requested: MODEL_NAME.test(request.model) ? request.model : NOT_A_NAME,
      stream: request.stream,
      ceiling: effectiveCeiling(parts.policy.current, caller.project).lane,
      droppedPin: null,
      outcome: "running",
      cause: null,
      status: null,
      model: null,
      lane: null,
      attempts: 0,
      durationMs: null,
    };
    this.holdTarget = { project: caller.project, agent: agentNameOf(caller), taskId: this.record.taskId };
    responder.headers["x-lanekeeper-call-id"] = this.record.id;
    responder.headers["x-lanekeeper-crossings"] = 0;
  }

  get elapsedMs(): number {
    return Math.max(0, this.parts.core.clock.now() - this.record.startedAt);
  }

  /** In the fleet's time zone. */
  get today(): string {
    return dayAt(this.parts.core.clock.now(), this.parts.policy.current.timeZone);
  }

  /** Undefined unless an attempt on this model must fit a budget. */
  spendingOn(model: RoutedModel, route: Route): Spending | undefined {
    if (model.lane !== "paid" || route.budgets.length === 0) return undefined;
    this.spending ??= new Spending(this.wire, this.request, this.responder);
    return this.spending;
  }

  save(): void {
    this.wasSaved = true;
    this.parts.ledger.saveCall(this.record);
  }

  /** Notes that an attempt is about to be sent. Returns how to take that back. */
  begin(model: RoutedModel): () => void {
    const { record } = this;
    const before = { attempts: record.attempts, model: record.model, lane: record.lane };
    record.attempts++;
    record.model = model.id;
    record.lane = model.lane;
    this.running = model;
    this.save();
    return () => {
      Object.assign(record, before);
      this.running = undefined;
    };
  }

  /** The route as of this moment. Throws if the call may not go on. */
  plan(): Route {
    this.checkStanding();
    const { caller, request, parts } = this;
    const route = planRoute(
      parts.policy.current,
      {
        model: request.model,
        project: caller.project,
        agent: caller.agent,
        pin: request.headers["x-lanekeeper-pin"] as string | undefined,
        ceilings: ownCeilings(caller, request.headers),
        budgets: caller.grant.budgets,
        needsSameModel: this.wire.needsSameModel,
      },
      (model, route) =>
        this.cannotServe(model) ??
        this.spendingOn(model, route)?.withholds(model) ??
        parts.health.availability(model, route),
    );
    this.record.ceiling = route.ceiling.lane;
    const pin = route.candidates.find(({ source, dropped }) => dropped && source.endsWith("_pin"));
    if (pin) this.responder.headers["x-lanekeeper-dropped-pin"] = this.record.droppedPin = pin.model.id;
    return route;
  }

  /** Stops the call if a change of policy forbids it, or forbids the attempt that it is running. */
  recheck(): void {
    try {
      this.checkStanding();
      const { running, caller, request } = this;
      if (!running) return;
      const policy = this.parts.policy.current;
      const ceiling = effectiveCeiling(policy, caller.project, ownCeilings(caller, request.headers));
      if (isDearer(policy.models.get(running.id)?.lane ?? "paid", ceiling.lane))
        throw ceilingLoweredProblem(ceiling, running.id);
    } catch (problem) {
      this.stop(problem as Problem);
    }
  }

  stop(problem: Problem): void {
    if (this.stopped) return;
    this.stopped = problem;
    this.onStop?.(problem === CLIENT_LEFT ? "abandoned" : "cut");
  }

  /** Resolves early when the call is stopped. */
  wait(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.stopped ? 0 : delayMs);
      this.onStop = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Adds to the totals of the lease that it runs under, if any, and shows the hub that the lease is at work. */
  bookToLease(usage: Partial<Omit<LeaseUsage, "costNanos" | "unpriced">>): void {
    const { lease } = this.caller.grant;
    if (!lease) return;
    const nothing = { calls: 0, unpriced: 0, costNanos: 0n, lastCallAt: this.parts.core.clock.now() };
    this.parts.ledger.addLeaseUsage({ leaseId: lease.id, taskId: lease.taskId, ...nothing, ...usage });
  }

  draftCrossing({ outcome, from, to, cause, status }: Move): CrossingRecord {
    const { core, policy } = this.parts;
    const { id: callId, ceiling, project, agent, taskId } = this.record;
    const at = core.clock.now();
    return {
      id: newId(at),
      at,
      callId,
      outcome,
      fromModel: from?.id ?? null,
      fromLane: from?.lane ?? null,
      toModel: to.id,
      toLane: to.lane,
      cause,
      status: status ?? null,
      ceiling,
      project,
      agent,
      taskId,
      revision: policy.current.revision,
      costNanos: outcome === "blocked" ? 0n : null,
    };
  }

  countCrossing(): void {
    this.responder.headers["x-lanekeeper-crossings"] = ++this.crossings;
  }

  obstacleTo(model: RoutedModel): Obstacle | undefined {
    const exchange = this.wire.exchangeWith(model, this.request);
    return typeof exchange === "string" ? exchange : undefined;
  }

  private checkStanding(): void {
    const { core, policy } = this.parts;
    if (this.stopped) throw this.stopped;
    if (!core.events.isCurrent)
      throw new Problem(
        "unavailable",
        "This server cannot reach its database, so it cannot vouch for holds and ceilings.",
      );
    if (this.caller.grant.isRevoked) throw new Problem("unauthorized", "This key has been revoked.");
    const hold = holdsOn(policy.current.holds, this.holdTarget, core.clock.now()).find(
      ({ mode }) => mode === "stop",
    );
    if (this.caller.grant.lease?.isLost) throw hold ? leaseLostTo(hold) : leaseLost();
    if (hold) throw heldProblem(hold, this.request.model);
  }

  private cannotServe(model: RoutedModel): Unavailable | undefined {
    const window = model.row.contextWindow;
    const overflowed = (miss: Miss) =>
      miss.error.failure === "context_overflow" &&
      (miss.model.row.contextWindow ?? 0) >= (window ?? Infinity);
    return this.misses.some(overflowed) || this.obstacleTo(model) ? "cannot_serve" : undefined;
  }
}
