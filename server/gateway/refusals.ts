import type { Budget } from "@/common/budgets";
import { CAUSES } from "@/common/causes";
import { Problem } from "@/common/errors";
import { describeSize } from "@/common/sizes";
import type { Row } from "@/server/db/types";
import type { Ceiling } from "@/server/routing/ceiling";
import type { Route } from "@/server/routing/plan-route";
import type { Call } from "./call";
import { isUnavailable } from "./crossings";
import { MAX_EVENT_CHARS, MAX_HELD_BYTES } from "./limits";
import { describeBudget } from "./spending";
import type { Miss } from "./step";
import { NO_PRICE } from "./worst-case";

// These messages hold no call id and no amount: some clients retry any error that contains a number like 500.

const MAX_LISTED = 6;
const REPLY_LIMITS = `${describeSize(MAX_HELD_BYTES)}, or ${describeSize(MAX_EVENT_CHARS)} in one event`;

function subjectOf(route: Route): string {
  return route.chain ? `the chain "${route.chain}"` : `the model ${route.candidates[0]?.model.id}`;
}

function ceilingOf(ceiling: Ceiling): string {
  return `"${ceiling.lane}", set by ${ceiling.setBy}`;
}

export function heldProblem(hold: Row.Hold, requested: string): Problem {
  const scope = {
    fleet: "the whole fleet",
    project: `the project "${hold.project}"`,
    agent: `the agent "${hold.agent}"`,
    task: "this task",
  };
  return new Problem(
    "held",
    `${hold.placedBy} placed a hold on ${scope[hold.scope]}, so "${requested}" cannot be called. Reason: ${hold.reason}`,
  );
}

function ceilingProblem(route: Route): Problem {
  const above = route.chain
    ? `Every model in ${subjectOf(route)} is`
    : `The model ${route.candidates[0]?.model.id} is`;
  return new Problem(
    "cost_lane_ceiling_exceeded",
    `${above} above the cost lane ceiling ${ceilingOf(route.ceiling)}.`,
  );
}

/** The budget that had too little left for a call, if one had. */
export function spentBudget(route: Route, { spending }: Call): Budget | undefined {
  if (!route.candidates.some(({ dropped }) => dropped === "budget_exhausted")) return undefined;
  return spending?.shortfall?.budget ?? route.budgets.find(({ limitNanos }) => limitNanos === 0n);
}

/** Undefined unless a budget has withheld a model. */
function budgetProblem(route: Route, call: Call): Problem | undefined {
  const spent = spentBudget(route, call);
  if (spent)
    return new Problem(
      "budget_exhausted",
      `Too little is left of ${describeBudget(spent)} for a paid call to ${subjectOf(route)}.`,
    );
  const model = route.candidates.find(({ dropped }) => dropped === "price_unknown")?.model;
  if (!model) return undefined;
  const bound = call.spending?.bound(model);
  const why = typeof bound === "string" ? bound : NO_PRICE;
  return new Problem("price_unknown", `A budget applies to ${subjectOf(route)}, and ${model.id} ${why}.`);
}

export function ceilingLoweredProblem(ceiling: Ceiling, modelId: string): Problem {
  return new Problem(
    "cost_lane_ceiling_exceeded",
    `The model ${modelId} is now above the cost lane ceiling ${ceilingOf(ceiling)}.`,
  );
}

export function describeMiss({ model, error }: Miss): string {
  const detail = error.failure === "reply_too_large" ? REPLY_LIMITS : error.status;
  return `${model.id} ${CAUSES[error.failure]}${detail ? ` (${detail})` : ""}`;
}

/** Why a call ends once no allowed candidate is left. */
export function exhaustedProblem(route: Route, call: Call): Problem {
  const { misses } = call;
  const skipped = route.candidates.filter(isUnavailable);
  const wasWithheld = route.candidates.some(({ dropped }) => dropped === "above_ceiling");
  const last = misses.at(-1);
  const overBudget = budgetProblem(route, call);
  if (!last && overBudget) return overBudget;
  if (!last && skipped.length === 0)
    return wasWithheld
      ? ceilingProblem(route)
      : new Problem(
          "unknown_model",
          route.chain
            ? `The chain "${route.chain}" is empty, or all of its models are retired.`
            : `The model ${route.candidates[0]?.model.id} is retired.`,
        );

  const reasons = new Map(
    skipped.map(({ model, dropped }) => [
      model.id,
      `${model.id} ${call.obstacleTo(model) ?? (dropped && CAUSES[dropped])}`,
    ]),
  );
  for (const miss of misses) reasons.set(miss.model.id, describeMiss(miss));
  const withheld = wasWithheld
    ? ` Dearer models were withheld by the ceiling ${ceilingOf(route.ceiling)}.`
    : overBudget
      ? ` ${overBudget.message}`
      : "";
  const opening = route.chain ? `No model in ${subjectOf(route)} could answer:` : "The model";
  const message = `${opening} ${[...reasons.values()].slice(-MAX_LISTED).join("; ")}.${withheld}`;
  if (!last && skipped.every(({ dropped }) => dropped === "cannot_serve"))
    return new Problem("unsupported_field", message);
  const status = last?.error.status ?? 0;
  return new Problem("all_models_failed", message, status === 429 || status >= 500 ? status : 502);
}
