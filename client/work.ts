import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { readEnvCeiling } from "@/common/env-ceiling";
import { Problem } from "@/common/errors";
import { LANES, lowerLane } from "@/common/lanes";
import { continueAfter, FRESH_START, type IterationOutcome } from "./continuation";
import { describeHolds } from "./describe-holds";
import { executeTask, type Shift } from "./execute-task";
import type { Handler } from "./handler";
import { HubClient, type HubOptions } from "./hub-client";
import { isTransient } from "./hub-error";
import type { Claim, ClaimTerms } from "./hub-types";
import { pause } from "./patience";

const DEFAULT_TIMEOUT_MS = 2 * 3600_000;
/** A timer holds a little more, and fires at once when it is given too much. */
const MAX_TIMEOUT_MS = 24 * 86_400_000;

export interface WorkOptions extends HubOptions, ClaimTerms {
  /** Ends the loop. A running task is stopped and given back. */
  signal?: AbortSignal;
  /** A task that takes longer is stopped, and fails. Default: two hours. */
  timeoutMs?: number;
  /** Gets a line for each thing that happens. Default: standard error. */
  log?: (line: string) => void;
}

function claimTerms({ maxCostLane, executor, ownLogin }: WorkOptions): ClaimTerms {
  if (maxCostLane !== undefined && !LANES.includes(maxCostLane))
    throw new Problem("invalid_ceiling", `maxCostLane is "${maxCostLane}". Use local, free or paid.`);
  const ceiling = lowerLane(maxCostLane, readEnvCeiling(process.env)?.lane);
  if (ownLogin && ceiling && ceiling !== "paid")
    throw new Problem(
      "invalid",
      `A harness's own login is paid for, so it cannot be used under this worker's ceiling, ${ceiling}.`,
    );
  return { maxCostLane: ceiling, executor, ownLogin };
}

function describeWait(claim: Exclude<Claim, { outcome: "claimed" }>): string {
  if (claim.outcome === "empty") return claim.reason ?? "Waiting for a task.";
  return describeHolds(claim.holds);
}

/**
 * Takes tasks from the hub, one at a time, until `signal` aborts. It waits out a hub that is away, and rejects only
 * for what waiting cannot cure, such as a revoked key.
 */
export async function work(handler: Handler, options: WorkOptions = {}): Promise<void> {
  const { signal, timeoutMs = DEFAULT_TIMEOUT_MS, log = console.error } = options;
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS))
    throw new Problem("invalid", "A task's timeout must be above zero and at most 24 days.");
  const hub = new HubClient({ ...options, agent: options.agent ?? hostname() });
  const shift: Shift = { hub, handler, signal, timeoutMs, log };
  const terms = claimTerms(options);

  let status: string | undefined;
  function report(line: string): void {
    if (line !== status) log((status = line));
  }

  let claimId = randomUUID();
  async function claimNext(): Promise<Claim> {
    const claim = await hub.claim({ ...terms, id: claimId });
    // Kept until a reply arrives, so that the hub can take back a task whose lease this worker never saw.
    claimId = randomUUID();
    return claim;
  }

  async function iterate(recovering: boolean): Promise<IterationOutcome> {
    const { held, holds } = await hub.heartbeat({ recovering });
    if (signal?.aborted) return "empty";
    const claimSentAtMs = performance.now();
    const claim = held ? ({ outcome: "held", holds } as const) : await claimNext();
    if (claim.outcome === "claimed") {
      status = undefined;
      return executeTask(shift, claim, claimSentAtMs);
    }
    report(describeWait(claim));
    return claim.outcome;
  }

  for (let state = FRESH_START; !signal?.aborted; ) {
    const outcome = await iterate(state.errorStreak > 0).catch((error) => {
      if (!isTransient(error)) throw error;
      report(`${error.message} Trying again.`);
      return "error" as const;
    });
    state = continueAfter(state, outcome);
    if (state.delayMs > 0) await pause(state.delayMs, signal);
  }
}
