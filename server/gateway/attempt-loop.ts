import type { Shortfall } from "@/server/ledger/records";
import type { Route } from "@/server/routing/plan-route";
import { attempt } from "./attempt";
import type { Call } from "./call";
import { HANDLING, retryDelayMs } from "./failover";
import type { Step } from "./step";
import type { Outcome } from "./upstream";
import type { WorstCase } from "./worst-case";

export type Ending =
  | { kind: "answered"; step: Step; outcome: Outcome }
  /** The last miss ends the call, though other models may be left. */
  | { kind: "returned" }
  | { kind: "exhausted"; route: Route };

function nextStep(call: Call, route: Route, givenUp: string[]): Step | undefined {
  const model = route.candidates.find(({ model, dropped }) => !dropped && !givenUp.includes(model.id))?.model;
  const exchange = model && call.wire.exchangeWith(model, call.request);
  if (!model || typeof exchange !== "object") return undefined;
  // The planner has dropped every model whose cost has no bound.
  const worstCase = call.spendingOn(model, route)?.bound(model) as WorstCase | undefined;
  return { route, model, exchange, worstCase };
}

/**
 * Tries the route's models until one answers. The route is planned anew before every attempt, so a hold, a ceiling
 * or a revocation binds between any two. Throws the `Problem` that stops the call, if one does.
 */
export async function runAttempts(call: Call): Promise<Ending> {
  const { health, queues, core } = call.parts;
  const givenUp: string[] = [];
  for (;;) {
    const route = call.plan();
    let step = nextStep(call, route, givenUp);
    if (!step) return { kind: "exhausted", route };

    const turn = queues.join(step.model, call.caller);
    const attemptsBefore = call.record.attempts;
    let outcome: Outcome | Shortfall;
    let isProbe: boolean;
    try {
      if (turn) {
        // The Calls page shows it while it waits.
        call.save();
        call.onStop = () => turn.leave(false);
        await turn.ready;
        const queuedFor: string = step.model.id;
        step = nextStep(call, call.plan(), givenUp);
        if (step?.model.id !== queuedFor) continue;
      }
      isProbe = health.noteAttempt(step.model) && step.route.settings.cooldownS > 0;
      outcome = await attempt(call, step);
    } finally {
      turn?.leave(call.record.attempts > attemptsBefore);
    }

    if ("budget" in outcome) {
      await call.wait(call.spending?.fallShort(step.model, outcome, core.clock.now()) ?? 0);
      continue;
    }
    const { error, retryAfterMs } = outcome;
    if (!error) return { kind: "answered", step, outcome };
    if (call.stopped) throw call.stopped;
    call.misses.push({ model: step.model, error, retryAfterMs });
    if (error.isAdapted) continue;
    const { next, isUnhealthy } = HANDLING[error.failure];
    if (isUnhealthy) health.noteFailure(step.model, error);
    const isFinal = next === "return" || call.responder.isCommitted;
    const delayMs =
      isFinal || isProbe ? undefined : retryDelayMs(call.misses, step.route.settings, core.clock.random());
    if (delayMs !== undefined) {
      await call.wait(delayMs);
      continue;
    }
    if (isUnhealthy) health.noteGivenUp(step.model, step.route.settings.cooldownS);
    if (isFinal) return { kind: "returned" };
    givenUp.push(step.model.id);
  }
}
