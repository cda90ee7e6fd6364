import { z } from "zod";
import { isDearer } from "@/common/lanes";
import { nanosOut, timeOut } from "@/common/schemas";
import type { Database } from "@/server/db/database";
import { type DearAttempts, sumDearAttempts } from "@/server/ledger/queries/sum-dear-attempts";
import { effectiveCeiling } from "./ceiling";
import { planRoute } from "./plan-route";
import type { Policy } from "./policy";
import type { Proposal } from "./preview-ceiling";
import { findTarget } from "./resolve";

export const replayOut = z.object({
  /** The replay covers the calls from then until now. */
  since: timeOut,
  /** Calls with no model left. */
  refused: z.number(),
  /** Calls that had already failed on every model that is left. */
  failed: z.number(),
  /** Calls with a cheaper model still to try. */
  rerouted: z.number(),
  avoidedUsd: nanosOut,
  /** Attempts whose cost is unknown, and so missing from `avoidedUsd`. */
  unpriced: z.number(),
});

function fateOf(
  policy: Policy,
  { project, agent, requested, crossedTo }: DearAttempts,
  { ceiling }: Proposal,
) {
  const ceilings = [{ lane: ceiling, setBy: "this preview" }];
  const { candidates } = planRoute(policy, { model: requested, project, agent, ceilings });
  if (candidates.every(({ dropped }) => dropped)) return "refused";
  // Whatever stands ahead of a crossing had failed or was unavailable.
  const untried = candidates.slice(candidates.findIndex(({ model }) => model.id === crossedTo) + 1);
  return untried.some(({ dropped }) => !dropped) ? "rerouted" : "failed";
}

function pinnedAgents(policy: Policy): string[] {
  return [...policy.projects.values()].flatMap(({ pins }) =>
    [...pins.values()].flatMap((pin) => [...pin.keys()]),
  );
}

/** What a lower ceiling would have done to recent calls, under today's chains, pins and lanes. */
export async function replayCeiling(db: Database, policy: Policy, proposal: Proposal, nowMs: number) {
  const { sums, since } = await sumDearAttempts(db, { ...proposal, agents: pinnedAgents(policy) }, nowMs);
  const known = new Set(
    [...new Set(sums.map(({ requested }) => requested))].filter((name) => findTarget(policy, name)),
  );
  const replay = { since, refused: 0, failed: 0, rerouted: 0, avoidedUsd: 0n, unpriced: 0 };
  for (const sum of sums) {
    const lane = policy.models.get(sum.model)?.lane ?? "paid";
    // What cannot happen under today's settings is not this change's doing.
    const isPossible =
      known.has(sum.requested) && !isDearer(lane, effectiveCeiling(policy, sum.project).lane);
    if (!isPossible || !isDearer(lane, proposal.ceiling)) continue;
    replay[fateOf(policy, sum, proposal)] += Number(sum.calls);
    replay.avoidedUsd += BigInt(sum.costNanos);
    replay.unpriced += Number(sum.unpriced);
  }
  return replay;
}
