import { describeTarget } from "@/common/holds";
import { LEASE_MS } from "@/common/hub-timing";
import { toUsd } from "@/common/money";
import type { AgentState } from "@/common/tasks";
import type { Row, Tx } from "@/server/db/types";
import { holdsOn } from "@/server/holds/active-holds";
import { type Abilities, queuesFor } from "@/server/hub/queues";
import { agentState } from "./agent-state";

export const QUEUED_REASONS = [
  "held",
  "out_of_budget",
  "backing_off",
  "no_worker",
  "workers_held",
  "in_line",
] as const;

interface WhyQueued {
  code: (typeof QUEUED_REASONS)[number];
  message: string;
}

export type Workers = Abilities & { state: AgentState };

/** What the explanation needs of the policy, which lies in a later folder. */
export interface Standing {
  nowMs: number;
  holds: readonly Row.Hold[];
  /** Projects whose ceiling is below paid. */
  cappedProjects: string[];
}

/** The kinds of online agent that have ever asked for a task. */
export function readWorkers(tx: Tx, nowMs: number): Promise<Workers[]> {
  return tx.$queryRaw<Workers[]>`
    SELECT DISTINCT a.project, a.executor, a."ownLogin", ${agentState(nowMs)} AS state FROM "Agent" a
    WHERE a."lastClaimAt" IS NOT NULL AND a."lastSeenAt" >= ${new Date(nowMs - LEASE_MS)}`;
}

/** Why a queued task has not been claimed. */
export function whyQueued(
  task: Pick<Row.Task, "id" | "project" | "executor" | "queue" | "readyAt" | "ending" | "neededNanos">,
  workers: Workers[],
  { nowMs, holds, cappedProjects }: Standing,
): WhyQueued {
  const { id: taskId, project, executor } = task;
  const [hold] = holdsOn(holds, { project, agent: null, taskId }, nowMs);
  if (hold)
    return {
      code: "held",
      message: `${hold.placedBy} holds ${hold.taskId ? "it" : describeTarget(hold)}: ${hold.reason}`,
    };
  if (task.neededNanos !== null) {
    const room = task.neededNanos > 1n ? `$${toUsd(task.neededNanos)} left` : "room";
    return {
      code: "out_of_budget",
      message: `Out of budget, which used no attempt. It goes on once its project's and the fleet's budgets have ${room}.`,
    };
  }
  if (task.readyAt) {
    const cause =
      task.ending === "outage" ? "a provider outage, which used no attempt" : "an unsuccessful execution";
    return { code: "backing_off", message: `Backing off after ${cause}.` };
  }

  const suited = workers.filter(
    (kind) => kind.project === project && (!executor || kind.executor === executor),
  );
  const able = suited.filter(
    (kind) => queuesFor(kind).includes(task.queue) && !(kind.ownLogin && cappedProjects.includes(project)),
  );
  if (suited.length === 0)
    return {
      code: "no_worker",
      message: `No worker${executor ? ` for the executor ${executor}` : ""} is online in ${project}.`,
    };
  if (able.length === 0)
    return {
      code: "no_worker",
      message:
        "The online workers use their own login, which needs the ceiling paid and a task with no budget.",
    };
  if (able.every(({ state }) => state === "held"))
    return { code: "workers_held", message: "Every worker that could take it is held." };
  const isNext = able.some(({ state }) => state === "idle");
  return {
    code: "in_line",
    message: isNext ? "In line for an idle worker." : "Every worker that could take it is busy.",
  };
}
