import { LEASE_MS } from "@/common/hub-timing";
import type { Ending } from "@/common/tasks";
import { SYSTEM } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import { sql } from "@/server/db/sql";
import { type End, endExecutions } from "./end-executions";
import { type Execution, lockAmongLive } from "./lock-executions";
import { expireRuns } from "./runs/close-runs";
import { looksSilent, recoverStalls } from "./stalls";
import type { Turn } from "./task-audit";

/** A longer gap between sweeps means that the database was away, the machine slept or the clock jumped. */
const MAX_GAP_MS = 20_000;

/** Does what time alone brings about: it ends back-offs, expires leases and runs' keys, and recovers stalls. Any number may run at once. */
export class Sweeper {
  private contact?: { sinceMs: number; lastMs: number };

  constructor(private readonly core: Core) {}

  /** `cappedProjects` are those whose ceiling is below paid. */
  async sweep(cappedProjects: string[]): Promise<void> {
    const { db, clock, events, log } = this.core;
    try {
      const now = await db.now(db.prisma, clock);
      const isFair = this.touch(now.getTime());
      const { nudged, ended } = await db.transaction((tx) =>
        sweepExecutions({ core: this.core, tx, now }, cappedProjects, isFair),
      );
      const readied = await db.prisma.task.updateMany({
        where: { readyAt: { lte: now } },
        data: { isReady: true, readyAt: null },
      });
      for (const { project, agent, taskId, nudges } of nudged)
        if (nudges === 0) log.warn({ project, agent, taskId }, "a task has stalled");
      if (nudged.length + readied.count > 0) events.announce("tasks");
      if (ended > 0) await events.applyCommitted();
      if (isFair) await expireRuns(this.core, new Date(now.getTime() - LEASE_MS));
    } catch (error) {
      this.contact = undefined;
      throw error;
    }
  }

  /** Whether agents have had a full lease period in which to renew. Until then, their silence may be the hub's own. */
  private touch(nowMs: number): boolean {
    const unbroken =
      this.contact && Math.abs(nowMs - this.contact.lastMs) <= MAX_GAP_MS ? this.contact : undefined;
    this.contact = { sinceMs: unbroken?.sinceMs ?? nowMs, lastMs: nowMs };
    return nowMs - this.contact.sinceMs >= LEASE_MS;
  }
}

async function sweepExecutions(turn: Turn, cappedProjects: string[], isFair: boolean) {
  const { core, tx, now } = turn;
  await core.db.sql.lockPolicy(tx, "shared");
  const expiredBy = new Date(now.getTime() - LEASE_MS);
  const executions = await lockAmongLive(
    turn,
    sql`l."renewedAt" <= ${expiredBy} OR ${looksSilent(now.getTime())}
      OR (l."ownLogin" AND l.project ${core.db.sql.isAnyOf(cappedProjects)})
      OR NOT EXISTS (SELECT 1 FROM "Key" k WHERE k.id = l."keyId" AND k."revokedAt" IS NULL)`,
  );
  if (executions.length === 0) return { nudged: [], ended: 0 };
  const keyIds = [...new Set(executions.map(({ keyId }) => keyId))];
  const liveKeys = await tx.key.findMany({
    where: { id: { in: keyIds }, revokedAt: null },
    select: { id: true },
  });
  const liveKeyIds = new Set(liveKeys.map(({ id }) => id));

  function endingOf(execution: Execution): Ending | undefined {
    if (!liveKeyIds.has(execution.keyId)) return "revoked";
    if (execution.ownLogin && cappedProjects.includes(execution.project)) return "ceiling_lowered";
    return isFair && execution.renewedAt <= expiredBy ? "expired" : undefined;
  }

  const { nudged, exhausted } = await recoverStalls(
    turn,
    isFair ? executions.filter((execution) => !endingOf(execution)) : [],
  );
  const ends = executions.flatMap((execution): End[] => {
    const ending = endingOf(execution) ?? (exhausted.includes(execution) ? "stalled" : undefined);
    return ending ? [{ execution, ending, by: SYSTEM }] : [];
  });
  await endExecutions(turn, ends);
  return { nudged, ended: ends.length };
}
