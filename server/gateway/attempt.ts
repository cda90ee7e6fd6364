import { Problem } from "@/common/errors";
import type { AttemptRecord, Shortfall, WriteAhead } from "@/server/ledger/records";
import type { Call } from "./call";
import { crossingTo } from "./crossings";
import { send } from "./send";
import { settle } from "./settle";
import type { Step } from "./step";
import type { Outcome } from "./upstream";

const MAX_RECORDED_OMISSIONS = 20;
const UNSENT: Outcome = { error: { failure: "cut" }, didWork: false };

function draft(call: Call, { model, worstCase }: Step, omitted: string[]): AttemptRecord {
  return {
    callId: call.record.id,
    number: call.record.attempts + 1,
    model: model.id,
    lane: model.lane,
    offsetMs: call.elapsedMs,
    omitted: omitted.length > 0 ? JSON.stringify(omitted.slice(0, MAX_RECORDED_OMISSIONS)) : null,
    reservedNanos: worstCase?.nanos ?? null,
    day: model.lane === "paid" ? call.today : null,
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
}

/** A change of policy during the commit reaches the call as it would reach a running attempt. */
async function writeAhead(
  call: Call,
  entry: WriteAhead,
  undoBegin: () => void,
): Promise<Shortfall | undefined> {
  try {
    const shortfall = await call.parts.ledger.writeAhead(entry);
    if (shortfall) undoBegin();
    return shortfall;
  } catch {
    undoBegin();
    throw new Problem(
      "unavailable",
      "The ledger cannot be written, so nothing that could cost money is sent.",
    );
  }
}

/** Makes one attempt and books it. Returns a shortfall instead, with nothing sent, when a budget has no room for it. */
export async function attempt(call: Call, step: Step): Promise<Outcome | Shortfall> {
  const { model, exchange, route, worstCase } = step;
  const { health, ledger, watchdog } = call.parts;
  const prepared = exchange.prepare(model, worstCase?.request ?? call.request);
  const previous = call.misses.at(-1);
  const move = crossingTo(model, route, previous);
  const crossing = move && call.draftCrossing(move);
  const record = draft(call, step, prepared.omitted);

  if (worstCase) call.record.neededNanos = worstCase.nanos;

  const undoBegin = call.begin(model);
  if (crossing || model.lane === "paid") {
    const budgets = worstCase ? route.budgets : [];
    const shortfall = await writeAhead(
      call,
      { call: call.record, attempt: record, crossing, budgets },
      undoBegin,
    );
    if (shortfall?.isBusy === false)
      watchdog.noteRefusal(shortfall, call.caller.grant.budgets?.includes(shortfall.budget) ?? false);
    if (shortfall) return shortfall;
  } else ledger.startAttempt(record);
  if (crossing) call.countCrossing();
  if (crossing || previous?.model.id !== model.id) call.crossing = crossing;

  const onFirstContent = () => {
    record.firstContentMs = Math.max(0, call.elapsedMs - record.offsetMs);
    call.responder.nameModel(model);
    health.noteFirstContent(model);
  };
  const outcome = call.stopped ? UNSENT : await send(call, step, prepared, onFirstContent);
  call.running = call.onStop = undefined;
  settle(call, model, record, outcome, crossing !== undefined);

  if (!outcome.error) health.noteAnswer(model);
  const { costNanos, reservedNanos } = record;
  if (costNanos && reservedNanos !== null && costNanos > reservedNanos)
    watchdog.noteOverrun({ call: call.record, attempt: record });
  // The client hears nothing until the lane is suspended, so its next call cannot be charged unawares.
  if (costNanos && model.lane !== "paid") await watchdog.noteCharge({ call: call.record, attempt: record });
  return outcome;
}
