import { Problem } from "@/common/errors";
import type { CrossingRecord } from "@/server/ledger/records";
import type { Ending } from "./attempt-loop";
import { type Call, CLIENT_LEFT } from "./call";
import { blockedCrossing } from "./crossings";
import { isOutage } from "./failover";
import { parseObject } from "./json";
import { describeMiss, exhaustedProblem, spentBudget } from "./refusals";
import type { Miss } from "./step";
import { readErrorBody } from "./wires/provider-error";

function close(
  call: Call,
  outcome: Call["record"]["outcome"],
  status: number,
  cause: string | null,
  blocked?: CrossingRecord,
): void {
  const { record } = call;
  record.outcome = outcome;
  record.status = status;
  record.cause = cause;
  record.durationMs = call.elapsedMs;
  if (record.attempts > 0) call.save();
  else call.parts.refusals.add(call, blocked);
  const endedAt = record.startedAt + record.durationMs;
  if (outcome === "answered") call.bookToLease({ lastAnswerAt: endedAt });
  else if (isOutage(cause)) call.bookToLease({ lastOutageAt: endedAt });
}

/** The provider's own error, when it is JSON that the client can read. */
function providerBody({ error }: Miss): string | undefined {
  return error.body && parseObject(error.body) ? error.body : undefined;
}

function fail(call: Call, problem: Problem, last: Miss, body: string | undefined): void {
  const { responder } = call;
  responder.nameModel(last.model);
  if (last.retryAfterMs !== undefined)
    responder.headers["retry-after"] = String(Math.ceil(last.retryAfterMs / 1000));
  close(call, "failed", problem.status, last.error.failure);
  responder.sendProblem(problem, body);
}

/** The request itself is at fault, so the provider's error is the answer. */
function passBack(call: Call, last: Miss): void {
  const message = readErrorBody(last.error.body).message || `${describeMiss(last)}.`;
  fail(call, new Problem("provider_rejected", message, last.error.status), last, providerBody(last));
}

/** Ends a call that policy, or its client, did not let run to the end. */
export function refuse(call: Call, problem: Problem, blocked?: CrossingRecord): void {
  if (problem === CLIENT_LEFT) {
    close(call, "abandoned", problem.status, null);
    return;
  }
  close(call, call.record.attempts > 0 ? "cut" : "refused", problem.status, problem.code, blocked);
  call.responder.sendProblem(problem);
}

/** Gives the client the end of its call, and the ledger its record. */
export function conclude(call: Call, ending: Ending): void {
  const { responder } = call;
  const last = call.misses.at(-1);
  if (ending.kind === "answered") {
    responder.nameModel(ending.step.model);
    close(call, "answered", 200, null);
    if (call.request.stream) responder.endStream(ending.outcome.answer ?? "");
    else responder.sendJson(200, ending.outcome.answer ?? "");
  } else if (ending.kind === "exhausted") {
    const move = blockedCrossing(ending.route, last);
    const blocked = move && call.draftCrossing(move);
    if (blocked) {
      if (last) call.parts.ledger.addCrossing(blocked);
      call.parts.ledger.tallyForRun(call.record, "blocked");
      call.countCrossing();
    }
    const problem = exhaustedProblem(ending.route, call);
    // The fleet's or the project's budget may come back, and its task waits for that. A task's own will not.
    const spent = spentBudget(ending.route, call);
    if (spent && !call.caller.grant.budgets?.includes(spent))
      call.bookToLease({ neededNanos: call.spending?.shortfall?.neededNanos || 1n });
    if (!last) refuse(call, problem, blocked);
    else if (last.error.failure === "context_overflow") passBack(call, last);
    // Clients read a provider's own 429 or 5xx best, unless the ceiling is part of the story.
    else
      fail(
        call,
        problem,
        last,
        !blocked && problem.status === last.error.status ? providerBody(last) : undefined,
      );
  } else if (last && responder.isCommitted) {
    fail(
      call,
      new Problem("stream_interrupted", `The answer is incomplete: ${describeMiss(last)}.`),
      last,
      undefined,
    );
  } else if (last) passBack(call, last);
}
