import { Problem } from "@/common/errors";
import { costOf } from "@/server/ledger/cost";
import type { AttemptRecord } from "@/server/ledger/records";
import { suspendForCharge } from "@/server/registry/suspend-for-charge";
import type { RoutedModel } from "@/server/routing/policy";
import type { Call } from "./call";
import { crossingTo } from "./crossings";
import { send } from "./send";
import type { Step } from "./step";
import type { Outcome } from "./upstream";

const MAX_RECORDED_OMISSIONS = 20;
const UNSENT: Outcome = { error: { failure: "cut" }, didWork: false };

function begin(call: Call, model: RoutedModel, omitted: string[]): AttemptRecord {
  const { record } = call;
  record.model = model.id;
  record.lane = model.lane;
  const attempt: AttemptRecord = {
    callId: record.id,
    number: ++record.attempts,
    model: model.id,
    lane: model.lane,
    offsetMs: call.elapsedMs,
    omitted: omitted.length > 0 ? JSON.stringify(omitted.slice(0, MAX_RECORDED_OMISSIONS)) : null,
    skippedEvents: null,
    firstContentMs: null,
    durationMs: null,
    cause: null,
    status: null,
    inputTokens: null,
    cacheReadTokens: null,
    cacheWriteTokens: null,
    outputTokens: null,
    metering: null,
    costNanos: null,
  };
  call.parts.ledger.startAttempt(record, attempt);
  return attempt;
}

function settle(
  call: Call,
  model: RoutedModel,
  attempt: AttemptRecord,
  outcome: Outcome,
  isNewCrossing: boolean,
): void {
  const { error, didWork, usage } = outcome;
  attempt.durationMs = Math.max(0, call.elapsedMs - attempt.offsetMs);
  attempt.skippedEvents = outcome.skippedEvents ?? null;
  attempt.cause = error?.failure ?? null;
  attempt.status = error ? (error.status ?? null) : 200;
  attempt.costNanos = didWork ? costOf(model.row, model.lane, usage) : 0n;
  if (didWork) attempt.metering = usage ? (outcome.isEstimate ? "estimated" : "reported") : "missing";
  if (didWork && usage) {
    attempt.inputTokens = usage.inputTokens;
    attempt.cacheReadTokens = usage.cacheReadTokens;
    attempt.cacheWriteTokens = usage.cacheWriteTokens;
    attempt.outputTokens = usage.outputTokens;
  }
  const { crossing } = call;
  if (crossing) {
    const soFar = isNewCrossing ? 0n : crossing.costNanos;
    crossing.costNanos = soFar === null || attempt.costNanos === null ? null : soFar + attempt.costNanos;
  }
  call.bookToLease(attempt.costNanos === null ? { unpriced: 1 } : { costNanos: attempt.costNanos });
  call.parts.ledger.settleAttempt({ call: call.record, attempt, crossing });
}

/** Puts the attempt and its crossing on disk. Stops the call if it cannot, or if policy has meanwhile forbidden it. */
async function writeAhead(call: Call): Promise<void> {
  try {
    await call.parts.ledger.commit();
    call.recheck();
  } catch {
    call.stop(
      new Problem("unavailable", "The ledger cannot be written, so nothing that could cost money is sent."),
    );
  }
}

/** Makes one attempt and books it. */
export async function attempt(call: Call, step: Step): Promise<Outcome> {
  const { model, exchange, route } = step;
  const { core, health } = call.parts;
  const prepared = exchange.prepare(model, call.request);
  const previous = call.misses.at(-1);
  const move = crossingTo(model, route, previous);
  if (move || previous?.model.id !== model.id) call.crossing = move && call.cross(move);
  const record = begin(call, model, prepared.omitted);
  const onFirstContent = () => {
    record.firstContentMs = Math.max(0, call.elapsedMs - record.offsetMs);
    call.responder.nameModel(model);
  };

  call.running = model;
  if (move || model.lane === "paid") await writeAhead(call);
  const outcome = call.stopped ? UNSENT : await send(call, step, prepared, onFirstContent);
  call.running = call.onStop = undefined;
  settle(call, model, record, outcome, move !== undefined);

  if (!outcome.error) health.noteAnswer(model);
  // The client hears nothing until the lane is suspended, so its next call cannot be charged unawares.
  if (model.lane !== "paid" && record.costNanos)
    await suspendForCharge(core, model.id).catch((err) =>
      core.log.error({ err, model: model.id }, "could not suspend a lane"),
    );
  return outcome;
}
