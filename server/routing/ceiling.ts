import { isDearer, type Lane } from "@/common/lanes";
import { MODEL_TESTS } from "@/common/model-tests";
import type { Grant } from "@/server/access/key-cache";
import type { Policy } from "./policy";

export interface Ceiling {
  lane: Lane;
  /** Completes "set by …". */
  setBy: string;
}

/** The lowest of the server's, the fleet's, the project's and the caller's own. On a tie, the widest scope is named. */
export function effectiveCeiling(policy: Policy, project: string, own: readonly Ceiling[] = []): Ceiling {
  let lowest: Ceiling = { lane: policy.fleetCeiling, setBy: "the fleet" };
  const server = policy.serverCeiling;
  if (server && !isDearer(server.lane, lowest.lane))
    lowest = { lane: server.lane, setBy: `the server's ${server.variable}` };
  // A project that this snapshot does not know gets the lowest lane, never a default that could spend.
  const projectLane = project === MODEL_TESTS ? "paid" : (policy.projects.get(project)?.ceiling ?? "local");
  if (isDearer(lowest.lane, projectLane)) lowest = { lane: projectLane, setBy: `the project "${project}"` };
  for (const ceiling of own) if (isDearer(lowest.lane, ceiling.lane)) lowest = ceiling;
  return lowest;
}

/** The ceilings that come with a key or a lease token. */
export function ceilingsOf({ ceiling, lease, runId }: Grant): Ceiling[] {
  const ceilings: Ceiling[] = ceiling ? [{ lane: ceiling, setBy: runId ? "this run" : "this key" }] : [];
  if (lease?.taskCeiling) ceilings.push({ lane: lease.taskCeiling, setBy: "this task" });
  if (lease?.claimCeiling)
    ceilings.push({ lane: lease.claimCeiling, setBy: "the worker that claimed this task" });
  return ceilings;
}

/** The projects whose ceiling is below paid. */
export function cappedProjects(policy: Policy): string[] {
  return [...policy.projects.keys()].filter((project) => effectiveCeiling(policy, project).lane !== "paid");
}
