import type { z } from "zod";
import { groupBy } from "@/common/group-by";
import type { claimedTask } from "@/common/hub-api";
import type { Lane } from "@/common/lanes";
import type { Core } from "@/server/access/core";
import { mintToken } from "@/server/access/tokens";
import type { BulkTable } from "@/server/db/bulk";
import { newId } from "@/server/db/ids";
import { join, sql } from "@/server/db/sql";
import type { Row } from "@/server/db/types";
import { hasExpired, holdsOn, readUnreleasedHolds } from "@/server/holds/active-holds";
import { type Abilities, queuesFor } from "./queues";
import { settleRepeats } from "./settle-repeats";
import { agentAuthor, auditTasks, type Turn } from "./task-audit";

export interface Claim extends Abilities {
  agent: string;
  keyId: string;
  claimId: string | null;
  ceiling: Lane | null;
}

export type ClaimOutcome =
  | { outcome: "claimed"; task: z.infer<typeof claimedTask>; leaseToken: string }
  | { outcome: "empty" }
  | { outcome: "held"; holds: Row.Hold[] };

type Taken = Pick<
  Row.Task,
  "id" | "project" | "title" | "input" | "executor" | "priority" | "attempts" | "result"
>;
type NewLease = Omit<Claim, "executor"> &
  Record<"id" | "hash" | "taskId" | "liveTaskId", string> &
  Record<"claimedAt" | "renewedAt" | "activeAt", number>;

const NEW_LEASES: BulkTable<NewLease> = {
  name: "Lease",
  columns: {
    id: ["text", "key"],
    hash: ["text", "keep"],
    taskId: ["text", "keep"],
    liveTaskId: ["text", "keep"],
    project: ["text", "keep"],
    agent: ["text", "keep"],
    keyId: ["text", "keep"],
    claimId: ["text", "keep"],
    ceiling: ["text", "keep"],
    ownLogin: ["boolean", "keep"],
    claimedAt: ["time", "keep"],
    renewedAt: ["time", "keep"],
    activeAt: ["time", "keep"],
  },
};

/** Marks the first `count` tasks of some queues as running, in one statement. */
async function takeTasks({ core, tx, now }: Turn, queues: string[], heldIds: string[], count: number) {
  const { isAnyOf, skipLocked } = core.db.sql;
  const heads = queues.map(
    (queue) => sql`SELECT * FROM (
      SELECT id, priority FROM "Task" WHERE "isReady" = true AND queue = ${queue} AND NOT (id ${isAnyOf(heldIds)})
      ORDER BY priority DESC, id LIMIT ${count} ${skipLocked}) AS head`,
  );
  const tasks = await tx.$queryRaw<Taken[]>`
    WITH taken AS MATERIALIZED (${join(heads, " UNION ALL ")} ORDER BY priority DESC, id LIMIT ${count})
    UPDATE "Task" SET state = 'running', "isReady" = false, "updatedAt" = ${now} WHERE id IN (SELECT id FROM taken)
    RETURNING id, project, title, input, executor, priority, attempts, result`;
  return tasks.sort((a, b) => Number(b.priority) - Number(a.priority) || (a.id < b.id ? -1 : 1));
}

function toClaimed({ id, project, title, input, executor, attempts, result }: Taken) {
  return {
    id,
    project,
    title,
    input,
    executor,
    attempts: Number(attempts),
    lastResult: JSON.parse(result ?? "null"),
  };
}

/** Serves claims in one transaction, which no hold can pass: one placed before it is seen, one after it finds the leases. */
export function claimTasks(core: Core, claims: Claim[]): Promise<ClaimOutcome[]> {
  return core.db.transaction(async (tx) => {
    await core.db.sql.lockPolicy(tx, "shared");
    const turn = { core, tx, now: await core.db.now(tx, core.clock) };
    const nowMs = turn.now.getTime();
    const unreleased = await readUnreleasedHolds(tx);
    const heldIds = unreleased.flatMap((hold) =>
      hasExpired(hold, nowMs) ? [] : [...(hold.taskId ? [hold.taskId] : []), ...(hold.delegated ?? [])],
    );

    const outcomes = new Map<Claim, ClaimOutcome>();
    for (const claim of await settleRepeats(turn, claims)) outcomes.set(claim, { outcome: "empty" });
    for (const claim of claims) {
      const holds = holdsOn(unreleased, claim, nowMs);
      if (holds.length > 0) outcomes.set(claim, { outcome: "held", holds });
    }

    const leases: NewLease[] = [];
    const free = claims.filter((claim) => !outcomes.has(claim));
    for (const [queues, rivals] of groupBy(free, (claim) => queuesFor(claim).join("\0"))) {
      const tasks = await takeTasks(turn, queues.split("\0"), heldIds, rivals.length);
      for (const [index, claim] of rivals.entries()) {
        const task = tasks[index];
        if (!task) break;
        const { token, hash } = mintToken("lease");
        const times = { claimedAt: nowMs, renewedAt: nowMs, activeAt: nowMs };
        leases.push({ ...claim, ...times, id: newId(nowMs), hash, taskId: task.id, liveTaskId: task.id });
        outcomes.set(claim, { outcome: "claimed", task: toClaimed(task), leaseToken: token });
      }
    }
    await core.db.upsertMany(tx, NEW_LEASES, leases);
    await auditTasks(
      turn,
      leases.map((lease) => ({
        by: agentAuthor(lease),
        action: "task.claim",
        taskId: lease.taskId,
        after: { state: "running", lease: lease.id, key: lease.keyId },
      })),
    );
    return claims.map((claim) => outcomes.get(claim) ?? { outcome: "empty" });
  });
}
