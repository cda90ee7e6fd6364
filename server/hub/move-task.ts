import { Problem } from "@/common/errors";
import { OPEN_STATES, type TaskState } from "@/common/tasks";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireTask } from "@/server/access/require-task";
import { sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { cancelDelegated } from "./cancel-delegated";
import { endExecutions } from "./end-executions";
import { lockExecutions } from "./lock-executions";
import { taskSubject } from "./task-audit";

interface Move {
  verb: string;
  /** Completes "Only a task that is … can be". */
  done: string;
  from: readonly TaskState[];
  to: Partial<
    Pick<Row.Task, "state" | "isReady" | "readyAt" | "neededNanos" | "attempts" | "returns" | "priority">
  >;
}

const READY = { state: "queued", isReady: true, readyAt: null, neededNanos: null } as const;
const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

function moveTask(core: Core, actor: Actor, id: string, { verb, done, from, to }: Move): Promise<Row.Task> {
  const kind = { action: `task.${verb}`, permission: "tasks:manage", topic: "tasks" } as const;
  return change(core, actor, kind, async (tx, now) => {
    // No claim runs beside a change, and this keeps a finish from doing so.
    const turn = { core, tx, now };
    const executions = await lockExecutions(turn, sql`l."liveTaskId" = ${id}`);
    const task = await requireTask(tx, id);
    if (task.state === to.state && !from.includes(task.state)) return { result: task, audit: [] };
    if (!from.includes(task.state))
      throw new Problem(
        "conflict",
        `Task ${id} is ${task.state}. Only one that is ${anyOf.format(from)} can be ${done}.`,
      );
    if (to.state)
      await endExecutions(
        turn,
        executions.map((execution) => ({ execution, by: actor, ending: "cancelled" })),
      );

    if (to.state === "cancelled") await cancelDelegated(turn, actor, "fromTaskId", id);
    const moved = await tx.task.update({ where: { id }, data: { ...to, updatedAt: now } });
    const facts = ({ state, attempts, priority }: Row.Task) => ({ state, attempts, priority });
    return { result: moved, audit: [{ subject: taskSubject(id), before: facts(task), after: facts(moved) }] };
  });
}

export function resumeTask(core: Core, actor: Actor, id: string) {
  return moveTask(core, actor, id, { verb: "resume", done: "resumed", from: ["waiting"], to: READY });
}

/** Gives a task all its attempts again, and ends its back-off. */
export function retryTask(core: Core, actor: Actor, id: string) {
  const to = { ...READY, attempts: 0, returns: 0 };
  return moveTask(core, actor, id, {
    verb: "retry",
    done: "retried",
    from: ["queued", "parked", "cancelled"],
    to,
  });
}

/** A running task's lease ends with it, and so does the work that it delegated. */
export function cancelTask(core: Core, actor: Actor, id: string) {
  const to = { state: "cancelled", isReady: false, readyAt: null, neededNanos: null } as const;
  return moveTask(core, actor, id, { verb: "cancel", done: "cancelled", from: OPEN_STATES, to });
}

export function prioritiseTask(core: Core, actor: Actor, id: string, priority: number) {
  return moveTask(core, actor, id, {
    verb: "prioritise",
    done: "prioritised",
    from: OPEN_STATES,
    to: { priority },
  });
}
