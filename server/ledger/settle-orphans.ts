import type { Core } from "@/server/access/core";
import { REPLICA_DEAD_AFTER_MS } from "@/server/db/replicas";
import { sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import type { Ledger } from "./ledger";
import type { Settlement } from "./records";

const BATCH = 500;
/** A replica that is only cut off needs its stamp when it comes back. */
const FORGET_AFTER_MS = 7 * 86_400_000;

/** Nobody saw how it ended, so it counts at its worst. */
function atWorst(call: Row.Call, attempt: Row.Attempt, crossings: Row.Crossing[]): Settlement {
  const costNanos = attempt.reservedNanos ?? (attempt.lane === "paid" ? null : 0n);
  const metering = attempt.reservedNanos === null ? "missing" : "reserved";
  const row = crossings.findLast(({ callId, toModel }) => callId === call.id && toModel === attempt.model);
  return {
    call: { ...call, startedAt: call.startedAt.getTime() },
    attempt: { ...attempt, durationMs: 0, cause: "orphaned", metering, costNanos },
    crossing: row && {
      ...row,
      at: row.at.getTime(),
      costNanos: costNanos === null ? null : costNanos + (row.costNanos ?? 0n),
    },
  };
}

/** Only if it has not moved on since it was read: its replica may have been cut off, and not dead. */
function endCall(tx: Tx, call: Row.Call, last: Row.Attempt | undefined): Promise<number> {
  const asLastTried = last
    ? sql`, model = ${last.model}, lane = ${last.lane}, attempts = ${last.number}`
    : sql``;
  return tx.$executeRaw`UPDATE "Call" SET outcome = 'failed', cause = 'orphaned' ${asLastTried}
    WHERE id = ${call.id} AND outcome = 'running' AND attempts = ${call.attempts}
    AND NOT EXISTS (SELECT 1 FROM "Attempt" WHERE "callId" = ${call.id} AND "durationMs" IS NULL)`;
}

/** The attempts first, so that a call with an open attempt is always found again. */
async function settleCalls({ db }: Core, ledger: Ledger, ids: string[]): Promise<void> {
  const { prisma } = db;
  const callId = { in: ids };
  const calls = await prisma.call.findMany({
    where: { id: callId, outcome: "running" },
    orderBy: { id: "asc" },
  });
  const attempts = await prisma.attempt.findMany({ where: { callId }, orderBy: { number: "asc" } });
  const crossings = await prisma.crossing.findMany({
    where: { callId, outcome: "crossed" },
    orderBy: { id: "asc" },
  });
  const lastOf = new Map(attempts.map((attempt) => [attempt.callId, attempt]));

  // What an earlier sweep left with a failing ledger goes first: no batch may hold an attempt twice.
  await ledger.commit();
  for (const call of calls) {
    const last = lastOf.get(call.id);
    if (last?.durationMs === null) ledger.settleAttempt(atWorst(call, last, crossings));
  }
  await ledger.commit();
  const ended = await db.transaction(async (tx) => {
    let count = 0;
    for (const call of calls) count += await endCall(tx, call, lastOf.get(call.id));
    return count;
  });
  ledger.totals.calls.failed = (ledger.totals.calls.failed ?? 0) + ended;
}

/** Shows that this process is alive, and settles the calls that dead ones left running. Run it every few seconds. */
export function orphanSweep(core: Core, ledger: Ledger): () => Promise<void> {
  const { db, clock, events } = core;
  let inTouch = { sinceMs: 0, lastMs: 0 };

  return async () => {
    const nowMs = (await db.now(db.prisma, clock)).getTime();
    const self = { id: ledger.replica, seenAt: new Date(nowMs) };
    await db.prisma.replica.upsert({ where: { id: self.id }, create: self, update: self });
    // After the database itself was away, every replica looks dead until it has had time to show otherwise.
    inTouch = {
      sinceMs: nowMs - inTouch.lastMs > REPLICA_DEAD_AFTER_MS ? nowMs : inTouch.sinceMs,
      lastMs: nowMs,
    };
    if (db.isShared && nowMs - inTouch.sinceMs < REPLICA_DEAD_AFTER_MS / 3) return;

    // Going by the calls, not by the replicas: one that was taken for dead may have written more, and then died.
    const alive = db.isShared
      ? sql`SELECT id FROM "Replica" WHERE "seenAt" >= ${new Date(nowMs - REPLICA_DEAD_AFTER_MS)}`
      : sql`${self.id}`;
    for (let found = BATCH; found === BATCH; ) {
      // The index's own condition has to be repeated for it to be used.
      const running = await db.prisma.$queryRaw<{ id: string }[]>`SELECT id FROM "Call"
        WHERE outcome = 'running' AND outcome <> 'answered' AND replica NOT IN (${alive}) LIMIT ${BATCH}`;
      found = running.length;
      if (found === 0) break;
      await settleCalls(
        core,
        ledger,
        running.map(({ id }) => id),
      );
      events.announce("calls");
    }
    await db.prisma.replica.deleteMany({ where: { seenAt: { lt: new Date(nowMs - FORGET_AFTER_MS) } } });
  };
}
