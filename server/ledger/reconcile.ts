import type { Database } from "@/server/db/database";
import { type Sql, sql } from "@/server/db/sql";
import type { Entries } from "./batch";
import type { AttemptRecord } from "./records";
import { isStamped, stamping } from "./stamp";
import { CALLS } from "./tables";

const keyOf = ({ callId, number }: Pick<AttemptRecord, "callId" | "number">) => `${callId}/${number}`;

/** The keys of these calls' stored attempts. A backlog has more calls than Prisma's own `in` can take. */
async function storedKeys(db: Database, attempts: AttemptRecord[], state: Sql): Promise<Set<string>> {
  const stored = await db.prisma.$queryRaw<AttemptRecord[]>`SELECT "callId", number FROM "Attempt"
    WHERE "callId" ${db.sql.isAnyOf(attempts.map(({ callId }) => callId))} AND ${state}`;
  return new Set(stored.map(keyOf));
}

/** Leaves out the attempts that are settled in the database, so that each counts once. */
export async function withoutSettled(db: Database, entries: Entries): Promise<Entries> {
  const settled = await storedKeys(db, entries.attempts, sql`"durationMs" IS NOT NULL`);
  const late = entries.settlements.filter(({ attempt }) => settled.has(keyOf(attempt)));
  const settlements = entries.settlements.filter(({ attempt }) => !settled.has(keyOf(attempt)));
  // Whoever settled the attempt has also priced its crossing.
  const priced = new Set(late.map(({ crossing }) => crossing?.id));
  for (const { crossing } of settlements) priced.delete(crossing?.id);
  return {
    ...entries,
    crossings: entries.crossings.filter(({ id }) => !priced.has(id)),
    attempts: entries.attempts.filter((attempt) => !settled.has(keyOf(attempt))),
    settlements,
  };
}

/** Leaves out the settlements that another replica has made at their worst case, and so has in its own metrics. */
export async function withoutOrphaned(db: Database, entries: Entries): Promise<Entries> {
  if (await isStamped(db, entries.stamp)) return entries;
  const orphaned = await storedKeys(db, entries.attempts, sql`cause = 'orphaned'`);
  return {
    ...entries,
    settlements: entries.settlements.filter(({ attempt }) => !orphaned.has(keyOf(attempt))),
  };
}

/** A commit whose connection broke may still be under way. This waits for its locks, and then rolls back. */
async function outwaitCommit(db: Database, entries: Entries): Promise<void> {
  const locking = [...db.upserting(CALLS, entries.calls), ...stamping(db, entries)];
  const last = locking.pop();
  if (last && db.isShared) await db.direct(async () => [...locking, { ...last, mustWrite: Infinity }]);
}

/**
 * What is left to write of a batch whose commit failed. The commit may have gone through with only its reply
 * lost. Either way its write-aheads were refused and never sent, so one that was stored settles at nothing.
 */
export async function afterFailedCommit(db: Database, entries: Entries): Promise<Entries> {
  await outwaitCommit(db, entries);
  const rest = await withoutSettled(db, entries);
  const ahead = entries.writeAheads.map(({ attempt }) => attempt);
  const openKeys = await storedKeys(db, ahead, sql`"durationMs" IS NULL`);
  const unsent = entries.writeAheads
    .filter(({ attempt }) => openKeys.has(keyOf(attempt)))
    .map(({ call, attempt, crossing }) => ({
      call,
      attempt: { ...attempt, durationMs: 0, cause: "cut" as const, costNanos: 0n },
      crossing: crossing && { ...crossing, costNanos: 0n },
    }));
  const crossings = await db.prisma.$queryRaw<{ id: string }[]>`SELECT id FROM "Crossing"
    WHERE id ${db.sql.isAnyOf(entries.newCrossings.map(({ id }) => id))}`;
  const storedCrossings = new Set(crossings.map(({ id }) => id));
  const wasStored = await isStamped(db, entries.stamp);
  return {
    ...rest,
    attempts: rest.attempts.concat(unsent.map(({ attempt }) => attempt)),
    crossings: rest.crossings.concat(unsent.flatMap(({ crossing }) => crossing ?? [])),
    settlements: rest.settlements.concat(unsent),
    newCrossings: wasStored ? [] : entries.newCrossings.filter(({ id }) => !storedCrossings.has(id)),
    leaseUsages: wasStored ? [] : entries.leaseUsages,
    runTallies: wasStored ? [] : entries.runTallies,
    writeAheads: [],
  };
}
