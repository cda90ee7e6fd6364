import { sumByKey } from "@/server/db/sum-by-key";
import {
  atEveryStep,
  CROSSING_ROLLUPS,
  FLEET_CROSSING_ROLLUPS,
  FLEET_TRAFFIC_ROLLUPS,
  TRAFFIC_ROLLUPS,
} from "@/server/ledger/rollups";

/** Adds one minute's sums at every step and to the fleet's totals, as the ledger would have. */
function adder(table, fleetTable, defaults) {
  return ({ core: { db } }, minutes) => {
    const given = minutes.map(([at, sums]) => ({
      stepS: 60,
      start: new Date(at).getTime(),
      ...defaults,
      ...sums,
    }));
    const rows = atEveryStep(table, given);
    return db.direct(async () => [
      ...db.upserting(table, rows),
      ...db.upserting(fleetTable, sumByKey(fleetTable, rows)),
    ]);
  };
}

/** Each takes a server and a list of `[time, columns]`. */
export const addTraffic = adder(TRAFFIC_ROLLUPS, FLEET_TRAFFIC_ROLLUPS, {
  project: "docs",
  model: "cloud:large",
  lane: "paid",
  attempts: 1,
  answered: 1,
  unpriced: 0,
  inputTokens: 0n,
  outputTokens: 0n,
  costNanos: 0n,
});

export const addCrossingSums = adder(CROSSING_ROLLUPS, FLEET_CROSSING_ROLLUPS, {
  project: "docs",
  outcome: "crossed",
  fromLane: "local",
  toLane: "paid",
  cause: "server_error",
  count: 1,
  costNanos: 0n,
});
