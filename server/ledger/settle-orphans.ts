import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import type { Ledger } from "./ledger";
import type { CallRecord } from "./records";

const BATCH = 500;
/** A replica that has lost the database stops serving long before this. */
const DEAD_AFTER_MS = 15_000;
/** One that is only cut off needs its stamp when it comes back. */
const FORGET_AFTER_MS = 7 * 86_400_000;

function settleCall(
  ledger: Ledger,
  stored: Row.Call,
  attempts: Row.Attempt[],
  crossings: Row.Crossing[],
): void {
  const last = attempts.findLast(({ callId }) => callId === stored.id);
  const call: CallRecord = {
    ...stored,
    ...(last && { model: last.model, lane: last.lane, attempts: last.number }),
    startedAt: stored.startedAt.getTime(),
    outcome: "failed",
    cause: "orphaned",
  };
  ledger.saveCall(call);
  if (!last || last.durationMs !== null) return;

  // Nobody saw how it ended, so it counts at its worst.
  const costNanos = last.reservedNanos ?? (last.lane === "paid" ? null : 0n);
  const metering = last.reservedNanos === null ? "missing" : "reserved";
  const row = crossings.findLast(({ callId, toModel }) => callId === call.id && toModel === last.model);
  const crossing = row && {
    ...row,
    at: row.at.getTime(),
    costNanos: costNanos === null ? null : costNanos + (row.costNanos ?? 0n),
  };
  ledger.settleAttempt({
    call,
    attempt: { ...last, durationMs: 0, cause: "orphaned", metering, costNanos },
    crossing,
  });
}

/** Shows that this process is alive, and settles the calls that dead ones left running. Run it every few seconds. */
export function orphanSweep(core: Core, ledger: Ledger): () => Promise<void> {
  const { db, clock } = core;
  let inTouch = { sinceMs: 0, lastMs: 0 };

  return async () => {
    const nowMs = (await db.now(db.prisma, clock)).getTime();
    const self = { id: ledger.replica, seenAt: new Date(nowMs) };
    await db.prisma.replica.upsert({ where: { id: self.id }, create: self, update: self });
    // After the database itself was away, every replica looks dead until it has had time to show otherwise.
    inTouch = { sinceMs: nowMs - inTouch.lastMs > DEAD_AFTER_MS ? nowMs : inTouch.sinceMs, lastMs: nowMs };
    if (db.isShared && nowMs - inTouch.sinceMs < DEAD_AFTER_MS / 3) return;

    // Going by the calls, not by the replicas: one that was taken for dead may have written more, and then died.
    const aliveSince = new Date(nowMs - DEAD_AFTER_MS);
    const alive = db.isShared
      ? await db.prisma.replica.findMany({ where: { seenAt: { gte: aliveSince } } })
      : [self];
    for (;;) {
      // The index's own condition has to be repeated for it to be used.
      const running = await db.prisma.$queryRaw<{ id: string }[]>`
        SELECT id FROM "Call" WHERE outcome = 'running' AND outcome <> 'answered'
        AND NOT (replica ${db.sql.isAnyOf(alive.map(({ id }) => id))}) LIMIT ${BATCH}`;
      if (running.length === 0) break;
      const callId = { in: running.map(({ id }) => id) };
      const calls = await db.prisma.call.findMany({ where: { id: callId, outcome: "running" } });
      const attempts = await db.prisma.attempt.findMany({ where: { callId }, orderBy: { number: "asc" } });
      const crossings = await db.prisma.crossing.findMany({
        where: { callId, outcome: "crossed" },
        orderBy: { id: "asc" },
      });
      for (const call of calls) settleCall(ledger, call, attempts, crossings);
      await ledger.commit();
      if (running.length < BATCH) break;
    }
    await db.prisma.replica.deleteMany({ where: { seenAt: { lt: new Date(nowMs - FORGET_AFTER_MS) } } });
  };
}
