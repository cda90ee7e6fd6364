import type { z } from "zod";
import type { Problem } from "@/common/errors";
import type { finishReply, finishRequest } from "@/common/hub-api";
import type { Core } from "@/server/access/core";
import { explainLoss, leaseLost } from "@/server/access/lease-lost";
import { sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import { type End, endExecutions } from "./end-executions";
import { type LeaseUse, refuseStranger } from "./lease-use";
import { type Execution, lockExecutions } from "./lock-executions";
import { agentAuthor } from "./task-audit";

export interface Finish extends LeaseUse {
  outcome: z.infer<typeof finishRequest>["outcome"];
  /** JSON */
  result: string;
}

export type Finished = z.infer<typeof finishReply>;

/** A failure is not the task's when its last call found no model working, or a shared budget spent. */
function toEnd(execution: Execution, { outcome, result }: Finish, usage: Row.LeaseUsage | undefined): End {
  const isOutage = usage?.lastOutageAt && usage.lastOutageAt >= (usage.lastAnswerAt ?? usage.lastOutageAt);
  const neededNanos = outcome === "failed" && !isOutage ? usage?.neededNanos : null;
  return {
    execution,
    neededNanos,
    by: agentAuthor(execution),
    ending: neededNanos ? "out_of_budget" : outcome === "failed" && isOutage ? "outage" : outcome,
    result: outcome === "given_back" ? undefined : result,
    hasSpent: usage && (usage.costNanos > 0n || usage.unpriced > 0),
  };
}

/** Answers a finish that changed nothing. It is harmless if it repeats the one that ended its lease. */
async function answerLate(tx: Tx, { caller, hash, outcome }: Finish): Promise<Finished | Problem> {
  const lease = await tx.lease.findUnique({ where: { hash }, omit: { result: true } });
  if (!lease) return leaseLost();
  const refusal = refuseStranger(caller, lease);
  if (refusal) return refusal;
  const isExcused = lease.ending === "outage" || lease.ending === "out_of_budget";
  if ((isExcused ? "failed" : lease.ending) !== outcome) return explainLoss(tx, lease);
  const task = await tx.task.findUniqueOrThrow({
    where: { id: lease.taskId },
    select: { state: true, attempts: true },
  });
  return { taskId: lease.taskId, ...task };
}

export function finishExecutions(core: Core, finishes: Finish[]): Promise<(Finished | Problem)[]> {
  return core.db.transaction(async (tx) => {
    const turn = { core, tx, now: await core.db.now(tx, core.clock) };
    const executions = await lockExecutions(
      turn,
      sql`l.hash ${core.db.sql.isAnyOf(finishes.map(({ hash }) => hash))}`,
    );
    const live = new Map(executions.map((execution) => [execution.hash, execution]));
    const usages = finishes.some(({ outcome }) => outcome === "failed")
      ? await tx.leaseUsage.findMany({ where: { leaseId: { in: executions.map(({ id }) => id) } } })
      : [];

    const accepted = new Map<Finish, End>();
    for (const finish of finishes) {
      const execution = live.get(finish.hash);
      if (!execution || refuseStranger(finish.caller, execution)) continue;
      live.delete(finish.hash);
      accepted.set(
        finish,
        toEnd(
          execution,
          finish,
          usages.find(({ leaseId }) => leaseId === execution.id),
        ),
      );
    }
    const moved = new Map((await endExecutions(turn, [...accepted.values()])).map((task) => [task.id, task]));

    const replies: (Finished | Problem)[] = [];
    for (const finish of finishes) {
      const task = moved.get(accepted.get(finish)?.execution.taskId ?? "");
      replies.push(
        task ? { taskId: task.id, state: task.state, attempts: task.attempts } : await answerLate(tx, finish),
      );
    }
    return replies;
  });
}
