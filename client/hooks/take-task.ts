import { join } from "node:path";
import type { IterationOutcome } from "@/client/continuation";
import { describeHolds } from "@/client/describe-holds";
import { readEnvCeiling } from "@/common/env-ceiling";
import type { Conversation } from "./conversation";
import type { Answer } from "./event";
import type { Link } from "./link";
import { toArguments } from "./options";
import { findHarness } from "./processes";
import { reportStarted } from "./progress";
import { describeTask } from "./task-words";

export interface Iteration extends Answer {
  outcome: IterationOutcome;
}

/** No hook runs during a long tool call or while the model thinks, so a process of its own renews the lease. */
async function startKeeper({ options, conversation }: Link): Promise<number | undefined> {
  const { spawn } = await import("node:child_process");
  const args = [join(__dirname, "hook-keeper.cjs"), String(await findHarness()), conversation];
  const keeper = spawn(process.execPath, [...args, ...toArguments(options)], {
    detached: true,
    stdio: "ignore",
  });
  // Without it, the lease runs out and the task stops.
  keeper.on("error", () => {}).unref();
  return keeper.pid;
}

export async function takeTask(link: Link, state: Conversation): Promise<Iteration> {
  const renewedAtMs = Date.now();
  const claim = await link.patientHub.claim({
    executor: link.options.executor,
    maxCostLane: readEnvCeiling(process.env)?.lane,
    // A running harness cannot be given the lease as its key, so nothing could hold it to a task's lower ceiling.
    ownLogin: true,
  });
  if (claim.outcome === "held") return { outcome: "held", notice: describeHolds(claim.holds) };
  if (claim.outcome === "empty") return { outcome: "empty", notice: claim.reason };

  const { task, leaseToken } = claim;
  state.task = { id: task.id, leaseToken, renewedAtMs };
  state.keeperPid = await startKeeper(link);
  await reportStarted(link, state);
  return { outcome: "work", continueWith: describeTask(task) };
}
