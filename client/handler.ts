import type { Nudge, Outcome, Task } from "./hub-types";

/** Why a handler must stop: the `reason` of its signal. */
export class Stopped extends Error {
  override readonly name = "Stopped";

  constructor(
    readonly code: "held" | "lease_lost" | "cannot_renew" | "timeout" | "shutdown",
    message: string,
  ) {
    super(message);
  }
}

export interface TaskContext {
  /** Aborts with a `Stopped`. Whatever the handler returns after that is not its task's result. */
  signal: AbortSignal;
  /** The key for this task's model calls. It stops working when the lease ends. */
  leaseToken: string;
  /** The server's address: `${url}/v1` for OpenAI's SDK, and as it is for Anthropic's. */
  url: string;
  /** Tells the hub that the task is not stalled. Calls through the gateway already count. */
  markActive(): void;
  /** The listener gets each of the hub's nudges once. */
  onNudge(listener: (nudge: Nudge) => void): void;
}

/** What it returns is the task's result, and completes the task. To end it in another way, return `endAs(…)`. */
export type Handler = (task: Task, context: TaskContext) => unknown;

export class Ending {
  constructor(
    readonly outcome: Outcome,
    readonly result?: unknown,
    readonly exitCode?: number,
  ) {}
}

/** For a handler to return, as in `return endAs("waiting", { pullRequest: 12 })`. */
export function endAs(outcome: Outcome, result?: unknown): Ending {
  return new Ending(outcome, result);
}
