import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Fails unless the ledger holds exactly the calls and the crossings that the load saw answered. */
export async function verifyLedger(server, { answered, crossed }) {
  await sleep(1000);
  const [counts] = await server.sql(`SELECT
    (SELECT count(*) FROM "Call" WHERE outcome = 'answered') AS calls,
    (SELECT count(*) FROM "Attempt" WHERE cause IS NULL AND "outputTokens" = 100) AS attempts,
    (SELECT sum(answered) FROM "TrafficRollup" WHERE "stepS" = 3600) AS rolled,
    (SELECT count(*) FROM "Crossing") AS crossings`);
  assert.deepEqual(Object.values(counts).map(Number), [answered, answered, answered, crossed]);
}
