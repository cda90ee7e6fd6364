import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Entries } from "./batch";
import { LEASE_USAGES, withSettledCosts } from "./lease-usage";
import type { Shortfall, WriteAhead } from "./records";
import { AGENT_ROLLUPS, FLEET_TRAFFIC_ROLLUPS, RUN_USAGES, rollUpAttempts, TRAFFIC_ROLLUPS } from "./rollups";
import { crossedInRuns, RUN_TALLIES } from "./run-tally";
import { bookSpend } from "./spend";
import { rollUpSpend } from "./spend-rollups";
import { stamping } from "./stamp";
import { ATTEMPTS, CALLS, CROSSINGS } from "./tables";
import { tallyCrossings } from "./tally-crossings";

/**
 * Commits the rows and every total that they move, and returns the write-aheads that a budget has no room for.
 * Undefined, with nothing written, when someone else has already settled one of the attempts.
 */
export async function writeEntries(
  db: Database,
  entries: Entries,
): Promise<Map<WriteAhead, Shortfall> | undefined> {
  const { settlements, writeAheads } = entries;
  const { traffic, fleet, agents, runs } = rollUpAttempts(settlements);
  let shortfalls: Map<WriteAhead, Shortfall> | undefined;
  const isCommitted = await db.direct(async (query) => {
    const spend = await bookSpend(db, query, settlements, writeAheads);
    shortfalls = spend.shortfalls;
    const granted = writeAheads.filter((writeAhead) => !spend.shortfalls.has(writeAhead));
    const crossed = granted.flatMap(({ crossing }) => crossing ?? []);
    return [
      ...spend.statements,
      ...db.upserting(CALLS, entries.calls),
      ...db.upserting(ATTEMPTS, entries.attempts.concat(granted.map(({ attempt }) => attempt))),
      ...db.upserting(CROSSINGS, entries.crossings.concat(crossed)),
      ...db.upserting(TRAFFIC_ROLLUPS, traffic),
      ...db.upserting(FLEET_TRAFFIC_ROLLUPS, fleet),
      ...db.upserting(AGENT_ROLLUPS, agents),
      ...rollUpSpend(db, settlements),
      ...tallyCrossings(db, entries.newCrossings.concat(crossed), settlements),
      ...db.upserting(LEASE_USAGES, withSettledCosts(entries.leaseUsages, settlements)),
      ...db.upserting(RUN_USAGES, runs),
      ...db.upserting(RUN_TALLIES, sumByKey(RUN_TALLIES, entries.runTallies.concat(crossedInRuns(granted)))),
      ...stamping(db, entries),
    ];
  });
  return isCommitted ? shortfalls : undefined;
}
