import { costOf } from "@/server/ledger/cost";
import type { AttemptRecord, Usage } from "@/server/ledger/records";
import type { RoutedModel } from "@/server/routing/policy";
import type { Call } from "./call";
import type { Outcome } from "./upstream";

const CHARS_PER_TOKEN = 4;

function estimate({ request }: Call, { openingUsage, outputChars = 0 }: Outcome): Usage {
  const guessed = {
    inputTokens: Math.ceil(request.body.bytes / CHARS_PER_TOKEN),
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
  };
  return { ...(openingUsage ?? guessed), outputTokens: Math.ceil(outputChars / CHARS_PER_TOKEN) };
}

function meter(call: Call, model: RoutedModel, attempt: AttemptRecord, outcome: Outcome): void {
  const { reservedNanos } = attempt;
  // Without usage, a stream that we ended is estimated. What else was reserved for counts at its worst.
  const wasAborted = call.stopped !== undefined;
  const isEstimate = !outcome.usage && call.request.stream && (wasAborted || reservedNanos === null);
  const usage = isEstimate ? estimate(call, outcome) : outcome.usage;
  const cost = costOf(model.row, model.lane, usage);
  if (!usage) {
    attempt.metering = reservedNanos === null ? "missing" : "reserved";
    attempt.costNanos = reservedNanos ?? cost;
    return;
  }
  attempt.metering = isEstimate ? "estimated" : "reported";
  const isGuessPastBound = isEstimate && reservedNanos !== null && (cost ?? 0n) > reservedNanos;
  attempt.costNanos = isGuessPastBound ? reservedNanos : cost;
  attempt.inputTokens = usage.inputTokens;
  attempt.cacheReadTokens = usage.cacheReadTokens;
  attempt.cacheWriteTokens = usage.cacheWriteTokens;
  attempt.outputTokens = usage.outputTokens;
}

/** Books how an attempt ended and what it cost, which also frees its reservation. */
export function settle(
  call: Call,
  model: RoutedModel,
  attempt: AttemptRecord,
  outcome: Outcome,
  isNewCrossing: boolean,
): void {
  const { error } = outcome;
  attempt.durationMs = Math.max(0, call.elapsedMs - attempt.offsetMs);
  attempt.cause = error?.failure ?? null;
  attempt.status = error ? (error.status ?? null) : 200;
  attempt.skippedEvents = outcome.skippedEvents ?? null;
  attempt.costNanos = 0n;
  if (outcome.didWork) meter(call, model, attempt, outcome);
  const cost = attempt.costNanos as bigint | null;
  if (cost) attempt.day ??= call.today;

  const { crossing } = call;
  if (crossing) {
    const soFar = isNewCrossing ? 0n : crossing.costNanos;
    crossing.costNanos = soFar === null || cost === null ? null : soFar + cost;
  }
  call.parts.ledger.settleAttempt({ call: call.record, attempt, crossing });
}
