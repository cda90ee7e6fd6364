import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Statement } from "@/server/db/types";
import { groupCrossings, INCIDENTS } from "./incidents/group-crossings";
import type { CrossingRecord, Settlement } from "./records";
import { CROSSING_ROLLUPS, FLEET_CROSSING_ROLLUPS, rollUpCrossings } from "./rollups";

/** Moves every total that new crossings, and the attempts that crossings led to, count in. */
export function tallyCrossings(
  db: Database,
  added: CrossingRecord[],
  settlements: Settlement[],
): Statement[] {
  const rollups = rollUpCrossings(added, settlements);
  return [
    ...db.upserting(CROSSING_ROLLUPS, rollups),
    ...db.upserting(FLEET_CROSSING_ROLLUPS, sumByKey(FLEET_CROSSING_ROLLUPS, rollups)),
    ...db.upserting(INCIDENTS, groupCrossings(added, settlements)),
  ];
}
