import { Problem } from "@/common/errors";
import { describeTarget } from "@/common/holds";
import type { Lane } from "@/common/lanes";
import type { CommandTerms, StartedRun } from "@/common/run-api";
import type { Actor } from "@/server/access/actor";
import type { Services } from "@/server/api/services";
import { holdsOn } from "@/server/holds/active-holds";
import { type NewRun, startRun } from "@/server/hub/runs/start-run";
import { type Ceiling, effectiveCeiling } from "@/server/routing/ceiling";
import type { Policy } from "@/server/routing/policy";

interface Asked extends Omit<NewRun, "ceiling" | "budgetNanos"> {
  ceiling?: Lane;
  /** The request's field, which its schema has read into nano-dollars. */
  budgetUsd?: bigint;
}

interface Creator {
  actor: Actor;
  ceilings: Ceiling[];
  /** The name that a hold on the creator would use. */
  agent: string | null;
}

export function commandTermsOf({ providers }: Policy): CommandTerms {
  return { credentialVariables: [...providers.values()].flatMap(({ row }) => row.apiKeyEnv ?? []) };
}

/** Starts a run under the lowest ceiling that applies now, so that raising one later does not loosen the run. */
export async function admitRun(
  { core, policy }: Services,
  creator: Creator,
  { budgetUsd: budgetNanos, ...run }: Asked,
): Promise<StartedRun> {
  const [hold] = holdsOn(policy.current.holds, { ...run, agent: creator.agent }, core.clock.now());
  if (hold)
    throw new Problem(
      "held",
      `No run can start: ${hold.placedBy} holds ${describeTarget(hold)}. ${hold.reason}`,
    );
  const asked = run.ceiling ? [{ lane: run.ceiling, setBy: "this run" }] : [];
  const { lane, setBy } = effectiveCeiling(policy.current, run.project, [...creator.ceilings, ...asked]);
  const started = await startRun(core, creator.actor, {
    ...run,
    ceiling: lane,
    budgetNanos: budgetNanos ?? null,
  });
  return { ...started, ...commandTermsOf(policy.current), ceiling: lane, ceilingSetBy: setBy };
}
