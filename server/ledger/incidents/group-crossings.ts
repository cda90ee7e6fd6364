import { hash } from "node:crypto";
import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import type { CrossingRecord, Settlement } from "@/server/ledger/records";

type Review = "acknowledgedAt" | "acknowledgedBy" | "note" | "reviewedCount" | "reviewedCostNanos";
type Tally = Omit<Row.Incident, Review | "firstAt"> & { firstAt: number };
type Likeness = Pick<CrossingRecord, "project" | "outcome" | "fromModel" | "toModel" | "cause">;

export const INCIDENTS: BulkTable<Tally> = {
  name: "Incident",
  columns: {
    id: ["text", "key"],
    project: ["text", "keep"],
    outcome: ["text", "keep"],
    fromModel: ["text", "keep"],
    toModel: ["text", "keep"],
    cause: ["text", "keep"],
    fromLane: ["text", "replace"],
    toLane: ["text", "replace"],
    count: ["int", "add"],
    costNanos: ["bigint", "add"],
    unpriced: ["int", "add"],
    firstAt: ["time", "keep"],
    lastCrossingId: ["text", "latest"],
    openingId: ["text", "first"],
  },
};

function keyOf({ project, outcome, fromModel, toModel, cause }: Likeness): string {
  return `${project}\0${outcome}\0${fromModel ?? ""}\0${toModel}\0${cause}`;
}

/** Every replica arrives at the same id without asking the database. */
function incidentIdOf(crossing: Likeness): string {
  return hash("sha256", keyOf(crossing)).slice(0, 24);
}

/** A crossing opens its incident. Its cost follows as its attempts settle, and opens nothing. */
export function groupCrossings(added: CrossingRecord[], settlements: Settlement[]): Tally[] {
  const tallies = new Map<string, Tally>();
  const tallyOf = (crossing: CrossingRecord) => {
    const key = keyOf(crossing);
    const tally = tallies.get(key) ?? {
      ...crossing,
      id: incidentIdOf(crossing),
      count: 0,
      costNanos: 0n,
      unpriced: 0,
      firstAt: crossing.at,
      lastCrossingId: crossing.id,
      openingId: null,
    };
    tallies.set(key, tally);
    return tally;
  };
  for (const crossing of added) {
    const tally = tallyOf(crossing);
    tally.count += 1;
    if (crossing.cause === "reported") tally.unpriced += 1;
    tally.openingId ??= crossing.id;
    tally.firstAt = Math.min(tally.firstAt, crossing.at);
    if (crossing.id > tally.lastCrossingId) tally.lastCrossingId = crossing.id;
  }
  for (const { crossing, attempt } of settlements) {
    if (!crossing || attempt.costNanos === 0n) continue;
    if (attempt.costNanos === null) tallyOf(crossing).unpriced += 1;
    else tallyOf(crossing).costNanos += attempt.costNanos;
  }
  return [...tallies.values()];
}
