import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import type { Statement } from "@/server/db/types";
import type { Entries } from "./batch";

/** Names one batch of one replica. */
export interface Stamp {
  id: string;
  batch: number;
  seenAt: number;
}

const STAMPS: BulkTable<Stamp> = {
  name: "Replica",
  columns: { id: ["text", "key"], batch: ["int", "replace"], seenAt: ["time", "keep"] },
};

/** Counts that no row of their own vouches for are committed with a stamp. Other batches need none. */
export function stamping(db: Database, entries: Entries): Statement[] {
  const { stamp, leaseUsages, runTallies, newCrossings, settlements } = entries;
  const isNeeded =
    leaseUsages.length + runTallies.length + newCrossings.length > 0 ||
    // An orphan's row does not say which replica settled it.
    settlements.some(({ attempt }) => attempt.cause === "orphaned");
  return db.upserting(STAMPS, isNeeded ? [stamp] : []);
}

export async function isStamped(db: Database, { id, batch }: Stamp): Promise<boolean> {
  return (await db.prisma.replica.count({ where: { id, batch } })) > 0;
}
