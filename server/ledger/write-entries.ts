import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Tx } from "@/server/db/types";
import type { Entries } from "./batch";
import { LEASE_USAGES } from "./lease-usage";
import type { Shortfall, WriteAhead } from "./records";
import {
  AGENT_ROLLUPS,
  CROSSING_ROLLUPS,
  RUN_USAGES,
  rollUpAttempts,
  rollUpCrossings,
  TRAFFIC_ROLLUPS,
} from "./rollups";
import { RUN_TALLIES } from "./run-tally";
import { bookSpend } from "./spend";
import { ATTEMPTS, CALLS, CROSSINGS } from "./tables";

/** An attempt of the batch was settled by someone else, so its totals must not be added again. */
export class AlreadySettled extends Error {}

/** Writes the rows and every total that they move. Returns the write-aheads that a budget has no room for. */
export async function writeEntries(
  db: Database,
  tx: Tx,
  entries: Entries,
): Promise<Map<WriteAhead, Shortfall>> {
  const { settlements, writeAheads } = entries;
  const shortfalls = await bookSpend(db, tx, settlements, writeAheads);
  const granted = writeAheads.filter((writeAhead) => !shortfalls.has(writeAhead));
  const crossed = granted.flatMap(({ crossing }) => crossing ?? []);
  const attempts = entries.attempts.concat(granted.map(({ attempt }) => attempt));

  await db.upsertMany(tx, CALLS, entries.calls);
  if ((await db.upsertMany(tx, ATTEMPTS, attempts)) < attempts.length) throw new AlreadySettled();
  await db.upsertMany(tx, CROSSINGS, entries.crossings.concat(crossed));

  const { traffic, agents, runs } = rollUpAttempts(settlements);
  await db.upsertMany(tx, TRAFFIC_ROLLUPS, traffic);
  await db.upsertMany(tx, AGENT_ROLLUPS, agents);
  await db.upsertMany(
    tx,
    CROSSING_ROLLUPS,
    rollUpCrossings(entries.newCrossings.concat(crossed), settlements),
  );
  await db.upsertMany(tx, LEASE_USAGES, entries.leaseUsages);
  await db.upsertMany(tx, RUN_USAGES, runs);
  await db.upsertMany(tx, RUN_TALLIES, sumByKey(RUN_TALLIES, entries.runTallies));
  return shortfalls;
}
