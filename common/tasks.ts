export const TASK_STATES = ["queued", "running", "waiting", "completed", "parked", "cancelled"] as const;
export type TaskState = (typeof TASK_STATES)[number];

/** The states of a task that is not over. */
export const OPEN_STATES = ["queued", "running", "waiting", "parked"] as const;

export const MAX_ATTEMPTS = 3;

/** The limit on the body of `finish`, and so on a task's result. */
export const MAX_FINISH_BYTES = 256 * 1024;
export const MAX_PRIORITY = 1_000_000;

/** How a lease can end. Each text completes a sentence that starts with "The execution". */
export const ENDINGS = {
  completed: "completed",
  waiting: "stopped to wait",
  failed: "failed",
  outage: "failed during a provider outage",
  out_of_budget: "failed after its project's or the fleet's budget ran out",
  given_back: "was given back by its agent",
  expired: "lost its lease, which was not renewed",
  stalled: "stalled and was taken back",
  held: "was stopped by a hold",
  cancelled: "was stopped because its task was cancelled",
  revoked: "was stopped because its key was revoked",
  ceiling_lowered: "used its own login, and was stopped when the ceiling fell below paid",
} as const;
export type Ending = keyof typeof ENDINGS;
export const ENDING_NAMES = Object.keys(ENDINGS) as Ending[];

export const AGENT_STATES = ["working", "idle", "recovering", "held", "stalled", "offline"] as const;
export type AgentState = (typeof AGENT_STATES)[number];
