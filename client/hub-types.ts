// Written out so that the published types need no other package. HubClient checks them against the hub's schemas.
import type { Lane } from "@/common/lanes";
import type { TaskState } from "@/common/tasks";

export interface Task {
  id: string;
  project: string;
  title: string;
  input: string | null;
  executor: string | null;
  /** Attempts used up before this execution. */
  attempts: number;
  /** The result of the previous execution, such as the one that ended as waiting; else null. */
  lastResult?: unknown;
}

export interface Hold {
  id: string;
  scope: "fleet" | "project" | "agent" | "task";
  /** `stop`: stop now. `drain`: finish the running task, and claim no other. */
  mode: "stop" | "drain";
  reason: string;
  placedBy: string;
  placedAt: string;
  expiresAt: string | null;
}

export interface Nudge {
  id: string;
  taskId: string;
  at: string;
  message: string;
}

export interface Standing {
  held: boolean;
  holds: Hold[];
  nudges: Nudge[];
}

export interface Heartbeat {
  leaseToken?: string;
  /** The executor has produced output since the last heartbeat. */
  active?: boolean;
  /** The agent is backing off after an error. */
  recovering?: boolean;
}

export interface Progress {
  leaseToken?: string;
  phase: "execution_started" | "execution_finished";
  exitCode?: number;
  durationMs?: number;
}

export interface ClaimTerms {
  /** A ceiling for every call made with the lease token. */
  maxCostLane?: Lane;
  /** Also take this executor's tasks. */
  executor?: string;
  /** The executor bypasses the gateway, so it may run only under ceiling paid. */
  ownLogin?: boolean;
}

export interface ClaimRequest extends ClaimTerms {
  /** New for each claim, and the same again after one that got no reply, so that no task is stranded. */
  id?: string;
}

export interface Lease {
  task: Task;
  leaseToken: string;
}

export type Claim =
  | ({ outcome: "claimed" } & Lease)
  | { outcome: "empty"; reason?: string }
  | { outcome: "held"; holds: Hold[] };

export type Outcome = "completed" | "failed" | "waiting" | "given_back";

export interface Finish {
  leaseToken: string;
  outcome: Outcome;
  result?: unknown;
}

export interface Finished {
  taskId: string;
  state: TaskState;
  attempts: number;
}
