import { randomUUID } from "node:crypto";
import { Problem } from "@/common/errors";
import type { Briefing } from "@/common/hints/briefing";
import { describeTarget } from "@/common/holds";
import type { Lane } from "@/common/lanes";
import { didYouMean } from "@/common/near-names";
import { SYSTEM } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import type { Grant } from "@/server/access/key-cache";
import { leaseLost } from "@/server/access/lease-lost";
import type { Row, Tx } from "@/server/db/types";
import { holdsOn, readUnreleasedHolds } from "@/server/holds/active-holds";
import { addTask } from "@/server/hub/add-task";
import { queueOf } from "@/server/hub/queues";
import { agentAuthor } from "@/server/hub/task-audit";

// Both stop agents that pass work round in a circle.
const MAX_DEPTH = 4;
const MAX_OPEN = 100;
const MAX_TITLE_LENGTH = 200;

export interface Sender {
  grant: Grant;
  project: string;
  agent: string;
  taskId?: string;
}

interface Handoff {
  briefing: Briefing;
  /** The lowest that binds the sender now. */
  ceiling: Lane;
  /** Those that hints name. */
  executors: readonly string[];
}

/** An agent acts on its own hand-offs with no role of its own. */
export function actorOf(sender: Sender) {
  return { ...SYSTEM, ...agentAuthor(sender) };
}

/** A task for a misspelt executor would wait for ever. */
async function requireExecutor(tx: Tx, project: string, executor: string, hinted: readonly string[]) {
  const where = { project, executor };
  if (hinted.includes(executor) || (await tx.agent.count({ where })) || (await tx.key.count({ where })))
    return;
  throw new Problem("not_found", `No executor is named ${executor}.${didYouMean(executor, hinted)}`);
}

/** An agent on its own login has no lease for a key, so what it sends is taken to come from its latest task. */
async function findOwnLoginTask(tx: Tx, { project, agent }: Sender): Promise<string | undefined> {
  const where = { ending: null, project, agent, ownLogin: true };
  return (await tx.lease.findFirst({ where, orderBy: { id: "desc" }, select: { taskId: true } }))?.taskId;
}

/** The sender and those above it, read under the policy lock: a revocation either shows here or finds the new task. */
async function readLineage(tx: Tx, { grant, project, agent, taskId }: Sender) {
  const run = grant.runId ? await tx.run.findUnique({ where: { id: grant.runId } }) : null;
  const keyId = run ? run.creatorKeyId : grant.keyId;
  if (run?.ending || (keyId && !(await tx.key.count({ where: { id: keyId, revokedAt: null } }))))
    throw new Problem("unauthorized", "This key has been revoked.");
  if (grant.lease && !(await tx.lease.count({ where: { id: grant.lease.id, ending: null } })))
    throw leaseLost();
  const above = taskId ? await tx.delegator.findMany({ where: { taskId }, orderBy: { depth: "asc" } }) : [];
  if (above.length >= MAX_DEPTH)
    throw new Problem(
      "conflict",
      `This work has been delegated ${MAX_DEPTH} times, which is the limit. Do it here.`,
    );
  return [{ project, agent, keyId, runId: run?.id ?? null, fromTaskId: taskId ?? null }, ...above];
}

async function inherit({ db }: Core, tx: Tx, caller: Sender, task: Row.Task): Promise<void> {
  const { project, agent, grant } = caller;
  await db.sql.lockPolicy(tx, "shared");
  const sender = { ...caller, taskId: caller.taskId ?? (await findOwnLoginTask(tx, caller)) };
  const [hold] = holdsOn(await readUnreleasedHolds(tx), sender, task.createdAt.getTime());
  if (hold)
    throw new Problem(
      "held",
      `Nothing can be delegated: ${hold.placedBy} holds ${describeTarget(hold)}. ${hold.reason}`,
    );
  const open = await tx.$queryRaw<unknown[]>`
    SELECT t.id FROM "Delegator" d JOIN "Task" t ON t.id = d."taskId"
    WHERE d.project = ${project} AND d.agent = ${agent} AND d.depth = 0 AND t.state IN ('queued', 'running')`;
  if (open.length >= MAX_OPEN)
    throw new Problem("rate_limited", `${agent} has ${MAX_OPEN} hand-offs under way. Wait for one to end.`);
  const lineage = await readLineage(tx, sender);
  await tx.delegator.createMany({ data: lineage.map((row, depth) => ({ ...row, depth, taskId: task.id })) });
  // A worker on its own login would be beyond the sender's budget, as it is beyond a ceiling.
  if (grant.budgets?.length)
    await tx.task.update({ where: { id: task.id }, data: { queue: queueOf({ ...task, ceiling: "free" }) } });
}

/** Queues a briefing as a task that is bound by whatever binds its sender. */
export async function delegate(core: Core, sender: Sender, { briefing, ceiling, executors }: Handoff) {
  const { project, agent } = sender;
  const { executor = null, objective, handoffId = randomUUID() } = briefing;
  if (executor) await requireExecutor(core.db.prisma, project, executor, executors);
  const title = objective
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/\p{Cc}+/gu, " ")
    .toWellFormed();
  const clientKey = `hand-off ${handoffId} of ${agent}`;
  const input = JSON.stringify(briefing, null, 2);
  const asked = { project, title, input, clientKey, executor, ceiling, priority: 0, budgetNanos: null };
  return addTask(core, actorOf(sender), asked, (tx, task) => inherit(core, tx, sender, task));
}
