import type { Ending } from "@/common/tasks";
import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import { afterExecution } from "./after-execution";
import { countExecutions } from "./execution-rollups";
import type { Execution } from "./lock-executions";
import { type Author, auditTasks, type Turn } from "./task-audit";

export interface End {
  execution: Execution;
  ending: Ending;
  by: Author;
  /** JSON. Only an agent's own finish has one. */
  result?: string;
  holdId?: string;
  hasSpent?: boolean;
  /** With `out_of_budget`: the task waits until its budgets have this much left. */
  neededNanos?: bigint | null;
}

type EndedLease = Pick<End, "ending" | "result" | "holdId"> & {
  id: string;
  liveTaskId: null;
  endedAt: number;
};
type MovedTask = Pick<Row.Task, "id" | "state" | "isReady" | "attempts" | "returns" | "neededNanos"> &
  Pick<End, "ending" | "result"> & { readyAt: number | null; updatedAt: number };

const LEASES: BulkTable<EndedLease> = {
  name: "Lease",
  columns: {
    id: ["text", "key"],
    liveTaskId: ["text", "replace"],
    ending: ["text", "replace"],
    endedAt: ["time", "replace"],
    holdId: ["text", "replace"],
    result: ["text", "replace"],
  },
};

const TASKS: BulkTable<MovedTask> = {
  name: "Task",
  columns: {
    id: ["text", "key"],
    state: ["text", "replace"],
    isReady: ["boolean", "replace"],
    readyAt: ["time", "replace"],
    attempts: ["int", "replace"],
    returns: ["int", "replace"],
    neededNanos: ["bigint", "replace"],
    ending: ["text", "replace"],
    result: ["text", "fill"],
    updatedAt: ["time", "replace"],
  },
};

function moveTask(
  { execution, ending, result, hasSpent, neededNanos = null }: End,
  nowMs: number,
): MovedTask {
  const { waitMs, ...next } = afterExecution(execution, ending, hasSpent);
  // An expired execution has been over since its last renewal, and that time counts towards the back-off.
  const waitUntilMs = (ending === "expired" ? execution.renewedAt.getTime() : nowMs) + (waitMs ?? 0);
  const readyAt = waitMs !== null && waitUntilMs > nowMs ? waitUntilMs : null;
  const isReady = next.state === "queued" && readyAt === null && neededNanos === null;
  return { ...next, id: execution.taskId, isReady, readyAt, neededNanos, ending, result, updatedAt: nowMs };
}

/** Ends leases, moves their tasks on, audits that, and records the event that cuts their streams on every replica. */
export async function endExecutions(turn: Turn, ends: End[]): Promise<MovedTask[]> {
  if (ends.length === 0) return [];
  const { core, tx, now } = turn;
  const endedAt = now.getTime();
  const moves = ends.map((end) => ({ ...end, task: moveTask(end, endedAt) }));
  const tasks = moves.map(({ task }) => task);
  await core.db.updateMany(
    tx,
    LEASES,
    ends.map((end) => ({ ...end, id: end.execution.id, liveTaskId: null, endedAt })),
  );
  await core.db.updateMany(tx, TASKS, tasks);
  await auditTasks(
    turn,
    moves.map(({ execution, by, ending, task: { state, attempts } }) => ({
      by,
      action: "task.end_execution",
      taskId: execution.taskId,
      before: { state: "running", attempts: execution.attempts },
      after: { state, attempts, lease: execution.id, ending },
    })),
  );
  await countExecutions(
    turn,
    ends.map(({ execution, ending }) => ({ project: execution.project, ending })),
  );
  await core.events.append(tx, {
    topic: "tasks",
    revision: null,
    subjects: ends.map(({ execution }) => execution.id),
  });
  return tasks;
}
