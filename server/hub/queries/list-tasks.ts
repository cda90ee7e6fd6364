import { z } from "zod";
import { toUsd } from "@/common/money";
import { laneOut, lineSchema, nanosOut, pageShape, projectNameSchema, timeOut } from "@/common/schemas";
import { ENDING_NAMES, ENDINGS, TASK_STATES } from "@/common/tasks";
import { toPage } from "@/server/db/page";
import { allOf, contains, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import { QUEUED_REASONS, readWorkers, type Standing, whyQueued } from "./why-queued";

/** No index serves a search in titles, so it looks this far back. */
const MAX_SEARCHED = 100_000;

export const listTasksInput = z.object({
  project: projectNameSchema.optional(),
  state: z.enum(TASK_STATES).optional(),
  /** Part of a title, or a whole id. */
  search: lineSchema("A search", 200).optional(),
  ...pageShape,
});

/** What went through the gateway. `unpriced` attempts are missing from `spentUsd`. */
export const usageOut = { calls: z.number(), unpriced: z.number(), spentUsd: z.string() };

export const taskOut = z.object({
  id: z.string(),
  project: z.string(),
  title: z.string(),
  state: z.enum(TASK_STATES),
  /** Attempts used up. */
  attempts: z.number(),
  priority: z.number(),
  ceiling: laneOut.nullable(),
  /** Its own. Null is unlimited. */
  budgetUsd: nanosOut.nullable(),
  executor: z.string().nullable(),
  ending: z.enum(ENDING_NAMES).nullable(),
  readyAt: timeOut.nullable(),
  createdAt: timeOut,
  createdBy: z.string(),
  updatedAt: timeOut,
  /** Of its latest execution, like the next three. */
  agent: z.string().nullable(),
  isStalled: z.boolean(),
  ownLogin: z.boolean(),
  /** It completed without calling the gateway, so nothing shows which models it used. */
  noGatewayCall: z.boolean(),
  whyQueued: z.enum(QUEUED_REASONS).nullable(),
  /** A sentence on why it is queued or parked, or on what else deserves a look. */
  note: z.string().nullable(),
  ...usageOut,
});

type Usage = { [Field in "calls" | "unpriced" | "costNanos"]: Row.LeaseUsage[Field] | null };

export function toUsageOut(usage: Usage | undefined) {
  return {
    calls: usage?.calls ?? 0,
    unpriced: usage?.unpriced ?? 0,
    spentUsd: toUsd(usage?.costNanos ?? 0n),
  };
}

function noteOn(
  task: Pick<z.input<typeof taskOut>, "state" | "ending" | "isStalled" | "ownLogin" | "noGatewayCall">,
): string | null {
  if (task.state === "parked" && task.ending)
    return `Out of attempts. The last execution ${ENDINGS[task.ending]}.`;
  if (task.state === "waiting") return "Spends nothing until someone resumes it.";
  if (task.isStalled) return "No progress, output or model call. The hub is nudging its agent.";
  if (!task.noGatewayCall) return null;
  return task.ownLogin
    ? "Ran on its worker's own login, so its spend is unmetered."
    : "Finished with no gateway call.";
}

/** Reads what other tables know of some tasks, in the same few queries for any number of them. */
export async function taskDescriber<Task extends Omit<Row.Task, "input" | "result">>(
  tx: Tx,
  tasks: Task[],
  standing: Standing,
) {
  const where = { taskId: { in: tasks.map(({ id }) => id) } };
  const [lasts, usages, workers] = await Promise.all([
    tx.lease.groupBy({ by: ["taskId"], where, _max: { id: true } }),
    tx.leaseUsage.groupBy({
      by: ["taskId"],
      where,
      _sum: { calls: true, unpriced: true, costNanos: true },
      _max: { leaseId: true },
    }),
    tasks.some(({ state }) => state === "queued") ? readWorkers(tx, standing.nowMs) : [],
  ]);
  const leases = await tx.lease.findMany({
    where: { id: { in: lasts.flatMap(({ _max }) => _max.id ?? []) } },
    omit: { result: true },
  });
  return (task: Task) => {
    const lease = leases.find(({ taskId }) => taskId === task.id);
    const usage = usages.find(({ taskId }) => taskId === task.id);
    const why = task.state === "queued" ? whyQueued(task, workers, standing) : undefined;
    const described = {
      ...task,
      ...toUsageOut(usage?._sum),
      budgetUsd: task.budgetNanos,
      agent: lease?.agent ?? null,
      isStalled: task.state === "running" && Boolean(lease?.nudgedAt),
      ownLogin: lease?.ownLogin ?? false,
      noGatewayCall: task.state === "completed" && usage?._max.leaseId !== lease?.id,
      whyQueued: why?.code ?? null,
    };
    return { ...described, note: why?.message ?? noteOn(described) };
  };
}

export async function listTasks(tx: Tx, input: z.infer<typeof listTasksInput>, standing: Standing) {
  const { project, state, search, cursor, limit } = input;
  const where = allOf(
    project && sql`project = ${project}`,
    state && sql`state = ${state}`,
    cursor && sql`id < ${cursor}`,
  );
  const newest = (count: number) =>
    sql`SELECT id, title FROM "Task" WHERE ${where} ORDER BY id DESC LIMIT ${count}`;
  const found = await tx.$queryRaw<{ id: string }[]>(
    search
      ? sql`SELECT id FROM (${newest(MAX_SEARCHED)}) AS searched WHERE id = ${search} OR ${contains(sql`title`, search)}
          ORDER BY id DESC LIMIT ${limit + 1}`
      : newest(limit + 1),
  );
  const tasks = await tx.task.findMany({
    where: { id: { in: found.map(({ id }) => id) } },
    omit: { input: true, result: true },
    orderBy: { id: "desc" },
  });
  return toPage(tasks.map(await taskDescriber(tx, tasks, standing)), limit);
}
