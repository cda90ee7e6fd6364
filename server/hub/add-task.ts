import { Problem } from "@/common/errors";
import { toUsd } from "@/common/money";
import { type Actor, authorize } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import { newId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { queueOf } from "./queues";
import { auditTasks } from "./task-audit";

export type NewTask = Pick<
  Row.Task,
  "project" | "title" | "input" | "clientKey" | "priority" | "ceiling" | "executor" | "budgetNanos"
>;

/** What makes two tasks under one key the same. The priority may have been changed since. */
const DEFINING = ["title", "input", "ceiling", "executor", "budgetNanos"] as const;

async function findTwin({ db }: Core, asked: NewTask): Promise<Row.Task | null> {
  const { project, clientKey } = asked;
  const twin = clientKey
    ? await db.prisma.task.findUnique({ where: { project_clientKey: { project, clientKey } } })
    : null;
  const differing = twin && DEFINING.find((field) => twin[field] !== asked[field]);
  if (differing)
    throw new Problem(
      "conflict",
      `The key "${clientKey}" already names task ${twin.id}, which has another ${differing.replace("Nanos", "")}.`,
    );
  return twin;
}

/** Queues a task. It changes no policy, so it takes no revision, and holds up neither claims nor other tasks. */
export async function addTask(
  core: Core,
  actor: Actor,
  asked: NewTask,
  within?: (tx: Tx, task: Row.Task) => Promise<void>,
): Promise<Row.Task> {
  authorize(actor, "tasks:manage");
  const now = new Date(core.clock.now());
  try {
    const task = await core.db.transaction(async (tx) => {
      await requireProject(tx, asked.project);
      const id = newId(now.getTime());
      const stamps = { createdAt: now, createdBy: actor.name, updatedAt: now };
      const task = await tx.task.create({
        data: { ...asked, ...stamps, id, queue: queueOf(asked), state: "queued", isReady: true },
      });
      await within?.(tx, task);
      const { input: _, budgetNanos, ...named } = asked;
      const after = budgetNanos === null ? named : { ...named, budgetUsd: toUsd(budgetNanos) };
      await auditTasks({ core, tx, now }, [{ by: actor, action: "task.add", taskId: id, after }]);
      return task;
    });
    core.events.announce("tasks");
    return task;
  } catch (error) {
    // The unique index settles who was first with a key.
    const twin = await findTwin(core, asked);
    if (twin) return twin;
    throw error;
  }
}
