import type { BulkTable } from "@/server/db/bulk";
import { newId } from "@/server/db/ids";
import { type Sql, sql } from "@/server/db/sql";
import { holdsOn } from "@/server/holds/active-holds";
import type { Execution } from "./lock-executions";
import { ACTIVITIES } from "./presence-tables";
import type { Renewed } from "./renew";
import type { Turn } from "./task-audit";

const STALL_MS = 15 * 60_000;
const NUDGE_EVERY_MS = 10 * 60_000;
const MAX_NUDGES = 3;

interface Watched {
  id: string;
  activeAt: number;
  nudges: number;
  nudgedAt: number | null;
}

const WATCHED: BulkTable<Watched> = {
  name: "Lease",
  columns: {
    id: ["text", "key"],
    activeAt: ["time", "replace"],
    nudges: ["int", "replace"],
    nudgedAt: ["time", "replace"],
  },
};

/** The executions that `recoverStalls` may have to act on. */
export function looksSilent(nowMs: number): Sql {
  return sql`l."activeAt" <= ${new Date(nowMs - STALL_MS)}`;
}

/** The nudge that an execution has not yet answered with activity. */
export function openNudges({ id, taskId, nudges, nudgedAt }: Renewed) {
  if (!nudgedAt) return [];
  const message = `Nudge ${nudges} of ${MAX_NUDGES}: this task has shown no progress, output or model call for ${STALL_MS / 60_000} minutes. Continue it, or finish it as waiting or failed. Otherwise the hub takes it back.`;
  return [{ id: `${id}-${nudges}`, taskId, at: nudgedAt.toISOString(), message }];
}

/** Nudges the stalled ones among locked executions. Those that have had all their nudges are left for the caller to end. */
export async function recoverStalls(
  { core, tx, now }: Turn,
  executions: Execution[],
): Promise<{ nudged: Execution[]; exhausted: Execution[] }> {
  const nowMs = now.getTime();
  const silent = executions.filter(({ activeAt }) => nowMs - activeAt.getTime() >= STALL_MS);
  const found = { nudged: [] as Execution[], exhausted: [] as Execution[] };
  if (silent.length === 0) return found;
  const holds = await tx.hold.findMany({
    where: { OR: [{ releasedAt: null }, { releasedAt: { gt: new Date(nowMs - STALL_MS) } }] },
  });
  const usages = await tx.leaseUsage.findMany({ where: { leaseId: { in: silent.map(({ id }) => id) } } });
  const lastCallsMs = new Map(usages.map(({ leaseId, lastCallAt }) => [leaseId, lastCallAt.getTime()]));

  const changed: Watched[] = [];
  for (const execution of silent) {
    const { id, nudges, nudgedAt } = execution;
    // Time under a hold is not silence, so a release is not followed by a nudge.
    const heldUntilMs = holdsOn(holds, execution, execution.activeAt.getTime()).map(
      ({ releasedAt }) => releasedAt?.getTime() ?? nowMs,
    );
    const workedAtMs = Math.max(lastCallsMs.get(id) ?? 0, ...heldUntilMs);
    if (workedAtMs > execution.activeAt.getTime())
      changed.push({ id, nudges, activeAt: workedAtMs, nudgedAt: null });
    else if (nudgedAt && nowMs - nudgedAt.getTime() < NUDGE_EVERY_MS) continue;
    else if (nudges >= MAX_NUDGES) found.exhausted.push(execution);
    else {
      changed.push({ id, nudges: nudges + 1, activeAt: execution.activeAt.getTime(), nudgedAt: nowMs });
      found.nudged.push(execution);
    }
  }
  await core.db.updateMany(tx, WATCHED, changed);
  await core.db.upsertMany(
    tx,
    ACTIVITIES,
    found.nudged.map(({ project, agent, taskId }) => ({
      id: newId(nowMs),
      at: nowMs,
      project,
      agent,
      taskId,
      kind: "nudged" as const,
    })),
  );
  return found;
}
