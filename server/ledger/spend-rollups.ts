import { hash } from "node:crypto";
import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Row, Statement } from "@/server/db/types";
import type { Settlement } from "./records";

type Rollup = Omit<Row.SpendRollup, `${string}Before`>;

const SUMS = {
  attempts: ["bigint", "add"],
  unpriced: ["bigint", "add"],
  costNanos: ["bigint", "add"],
} as const;

const SPEND_ROLLUPS: BulkTable<Rollup> = {
  name: "SpendRollup",
  columns: {
    facet: ["text", "key"],
    day: ["text", "key"],
    project: ["text", "key"],
    name: ["text", "key"],
    lane: ["text", "key"],
    spenderId: ["bigint", "keep"],
    ...SUMS,
  },
};

const SPENDERS: BulkTable<Row.Spender> = {
  name: "Spender",
  columns: {
    id: ["bigint", "key"],
    facet: ["text", "keep"],
    project: ["text", "keep"],
    name: ["text", "keep"],
    firstDay: ["text", "earliest"],
    lastDay: ["text", "latest"],
    ...SUMS,
  },
};

/** Mostly it changes nothing: only a new rollup needs it, and those that follow a day which is booked to late. */
const SUM_EARLIER_DAYS = `UPDATE "SpendRollup" AS this
  SET ("attemptsBefore", "unpricedBefore", "costNanosBefore") = (
    SELECT max(s.attempts) - sum(r.attempts), max(s.unpriced) - sum(r.unpriced), max(s."costNanos") - sum(r."costNanos")
    FROM "Spender" s JOIN "SpendRollup" r ON r."spenderId" = s.id WHERE s.id = this."spenderId" AND r.day >= this.day)
  FROM given WHERE this."spenderId" = given.id AND this.day >= given."firstDay"
    AND (this.day > given."firstDay" OR this."attemptsBefore" IS NULL)`;

const NAMES: [Rollup["facet"], (settlement: Settlement) => string | null][] = [
  ["model", ({ attempt }) => attempt.model],
  ["agent", ({ call }) => call.agent],
  ["task", ({ call }) => call.taskId],
];

/** An attempt has a day only when it was paid or charged for, so free traffic writes nothing here. */
function toRollups(settlements: Settlement[]): Rollup[] {
  const billed = settlements.filter(({ attempt }) => attempt.day);
  const rollups = NAMES.flatMap(([facet, nameOf]) =>
    sumByKey(
      SPEND_ROLLUPS,
      billed.map((settlement) => ({
        facet,
        day: settlement.attempt.day ?? "",
        project: settlement.call.project,
        name: nameOf(settlement) ?? "",
        lane: settlement.attempt.lane,
        spenderId: 0n,
        attempts: 1n,
        unpriced: settlement.attempt.costNanos === null ? 1n : 0n,
        costNanos: settlement.attempt.costNanos ?? 0n,
      })),
    ),
  );
  for (const row of rollups)
    row.spenderId = hash("sha256", `${row.facet}\n${row.project}\n${row.name}`, "buffer").readBigInt64BE();
  return rollups;
}

/** The spenders come first: their locks make replicas take turns at all the days of each. */
export function rollUpSpend(db: Database, settlements: Settlement[]): Statement[] {
  const rollups = toRollups(settlements);
  const spenders = sumByKey(
    SPENDERS,
    rollups.map((row) => ({ ...row, id: row.spenderId, firstDay: row.day, lastDay: row.day })),
  );
  return [
    ...db.upserting(SPENDERS, spenders),
    ...db.upserting(SPEND_ROLLUPS, rollups),
    ...db.withGiven(SPENDERS, spenders, SUM_EARLIER_DAYS),
  ];
}
