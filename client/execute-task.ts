import { inspect } from "node:util";
import type { IterationOutcome } from "./continuation";
import { Ending, endAs, type Handler, type Stopped } from "./handler";
import type { HubClient } from "./hub-client";
import { HubError, isTransient, messageOf } from "./hub-error";
import type { Finished, Lease, Task } from "./hub-types";
import { LeaseKeeper, STOP_WITHIN_MS } from "./lease-keeper";
import { onAbort, pause, untilItLands } from "./patience";

export interface Shift {
  hub: HubClient;
  handler: Handler;
  signal: AbortSignal | undefined;
  timeoutMs: number;
  log(line: string): void;
}

async function callHandler({ handler, log }: Shift, task: Task, { context }: LeaseKeeper): Promise<Ending> {
  try {
    const returned = await handler(task, context);
    return returned instanceof Ending ? returned : endAs("completed", returned);
  } catch (error) {
    if (!context.signal.aborted) log(`The handler threw: ${messageOf(error)}`);
    // The message stays here: a provider's or a parser's can quote a prompt.
    const kind = error instanceof Error ? error.constructor.name : typeof error;
    return endAs("failed", { error: `The handler threw ${kind}. The worker's log has the message.` });
  }
}

/** Undefined for a handler that was told to stop and has not. Its lease token dies with the lease all the same. */
async function execute(shift: Shift, task: Task, keeper: LeaseKeeper): Promise<Ending | undefined> {
  const { timeoutMs } = shift;
  const done = new AbortController();
  const timer = setTimeout(() => keeper.stop("timeout", `Timed out after ${timeoutMs / 1000} s.`), timeoutMs);
  const abandoned = new Promise<undefined>((resolve) =>
    onAbort(keeper.context.signal, () => pause(STOP_WITHIN_MS, done.signal).then(() => resolve(undefined))),
  );
  const ending = await Promise.race([callHandler(shift, task, keeper), abandoned]);
  clearTimeout(timer);
  done.abort();
  return ending;
}

/** Runs the handler between the two progress events. The first is also the hub's last word before anything starts. */
async function attend(shift: Shift, { task, leaseToken }: Lease, keeper: LeaseKeeper): Promise<Ending> {
  const { hub, log } = shift;
  const { signal } = keeper.context;
  if (!signal.aborted)
    await untilItLands(() => hub.progress({ leaseToken, phase: "execution_started" }), signal).then(
      (standing) => keeper.heed(standing),
      (error) => keeper.stop("lease_lost", messageOf(error)),
    );
  if (signal.aborted) return endAs("given_back");

  const startedAtMs = performance.now();
  const ending = await execute(shift, task, keeper);
  const stopped: Stopped | undefined = signal.reason;
  if (stopped) log(`Stopped task ${task.id}. ${stopped.message}`);
  const durationMs = Math.round(performance.now() - startedAtMs);
  // Whatever goes wrong with this request goes wrong with the finish too, which deals with it.
  await untilItLands(
    () => hub.progress({ leaseToken, phase: "execution_finished", durationMs, exitCode: ending?.exitCode }),
    signal,
  ).catch(() => {});
  if (ending && !stopped) return ending;
  return stopped?.code === "timeout" ? endAs("failed", { error: stopped.message }) : endAs("given_back");
}

async function finish({ hub, signal, log }: Shift, leaseToken: string, ending: Ending): Promise<Finished> {
  const send = ({ outcome, result }: Ending) =>
    untilItLands(() => hub.finish({ leaseToken, outcome, result }), signal);
  try {
    return await send(ending);
  } catch (error) {
    if (error instanceof HubError && error.code !== "invalid" && error.code !== "too_large") throw error;
    const message = `The result was not accepted: ${messageOf(error)}`;
    log(message);
    return send(endAs("failed", { error: message }));
  }
}

/** One lease, from its claim until the hub has taken its ending or refused it. */
export async function executeTask(
  shift: Shift,
  lease: Lease,
  claimSentAtMs: number,
): Promise<IterationOutcome> {
  const { hub, signal, log } = shift;
  const { task, leaseToken } = lease;
  log(`Claimed task ${task.id}: ${task.title}`);
  const keeper = new LeaseKeeper(hub, leaseToken, claimSentAtMs, log);
  const stopListening = onAbort(signal, () => keeper.stop("shutdown", "The worker is stopping."));
  const ending = await attend(shift, lease, keeper);
  try {
    const { state } = await finish(shift, leaseToken, ending);
    const how = { completed: "", waiting: "", failed: "failed, and ", given_back: "was given back, and " };
    log(`Task ${task.id} ${how[ending.outcome]}is ${state}.`);
    // A task that was given back is at the head of the queue again, and taking it at once would spin.
    return ending.outcome === "given_back" ? "error" : "work";
  } catch (error) {
    if (!isTransient(error) && !(error instanceof HubError && error.code === "lease_lost")) throw error;
    log(`The hub did not take the ending of task ${task.id}. ${error.message}`);
    if (ending.result !== undefined)
      log(
        `Its result was: ${inspect(ending.result, { depth: null, maxArrayLength: null, maxStringLength: null })}`,
      );
    return "error";
  } finally {
    stopListening();
    keeper.close();
  }
}
