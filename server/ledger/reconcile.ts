import type { Tx } from "@/server/db/types";
import type { Entries } from "./batch";
import type { AttemptRecord } from "./records";

const keyOf = ({ callId, number }: Pick<AttemptRecord, "callId" | "number">) => `${callId}/${number}`;

/** Leaves out the attempts that are settled in the database, so that each counts once. */
export async function withoutSettled(tx: Tx, entries: Entries): Promise<Entries> {
  const stored = await tx.attempt.findMany({
    where: { callId: { in: entries.attempts.map(({ callId }) => callId) }, durationMs: { not: null } },
    select: { callId: true, number: true },
  });
  const settled = new Set(stored.map(keyOf));
  return {
    ...entries,
    attempts: entries.attempts.filter((attempt) => !settled.has(keyOf(attempt))),
    settlements: entries.settlements.filter(({ attempt }) => !settled.has(keyOf(attempt))),
  };
}

/**
 * What is left to write of a batch whose commit failed. The commit may have gone through with only its reply
 * lost. Either way its write-aheads were refused and never sent, so one that was stored settles at nothing.
 */
export async function afterFailedCommit(tx: Tx, entries: Entries): Promise<Entries> {
  const rest = await withoutSettled(tx, entries);
  const open = await tx.attempt.findMany({
    where: { callId: { in: entries.writeAheads.map(({ call }) => call.id) }, durationMs: null },
    select: { callId: true, number: true },
  });
  const openKeys = new Set(open.map(keyOf));
  const unsent = entries.writeAheads
    .filter(({ attempt }) => openKeys.has(keyOf(attempt)))
    .map(({ call, attempt }) => ({
      call,
      attempt: { ...attempt, durationMs: 0, cause: "cut" as const, costNanos: 0n },
      crossing: undefined,
    }));
  const crossings = await tx.crossing.findMany({
    where: { id: { in: entries.newCrossings.map(({ id }) => id) } },
    select: { id: true },
  });
  const storedCrossings = new Set(crossings.map(({ id }) => id));
  const wasStored = rest.settlements.length === 0 && entries.settlements.length > 0;
  return {
    ...rest,
    attempts: rest.attempts.concat(unsent.map(({ attempt }) => attempt)),
    settlements: rest.settlements.concat(unsent),
    newCrossings: entries.newCrossings.filter(({ id }) => !storedCrossings.has(id)),
    leaseUsages: wasStored ? [] : entries.leaseUsages,
    runTallies: wasStored ? [] : entries.runTallies,
    writeAheads: [],
  };
}
