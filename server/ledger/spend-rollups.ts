import type { BulkTable } from "@/server/db/bulk";
import type { Database } from "@/server/db/database";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Row, Statement } from "@/server/db/types";
import type { Settlement } from "./records";
import { SPEND_WINDOWS, toWindows } from "./spend-windows";

const SPEND_ROLLUPS: BulkTable<Row.SpendRollup> = {
  name: "SpendRollup",
  columns: {
    facet: ["text", "key"],
    day: ["text", "key"],
    project: ["text", "key"],
    name: ["text", "key"],
    lane: ["text", "key"],
    attempts: ["int", "add"],
    unpriced: ["int", "add"],
    costNanos: ["bigint", "add"],
  },
};

const NAMES: [Row.SpendRollup["facet"], (settlement: Settlement) => string | null][] = [
  ["model", ({ attempt }) => attempt.model],
  ["agent", ({ call }) => call.agent],
  ["task", ({ call }) => call.taskId],
];

/** An attempt has a day only when it was paid or charged for, so free traffic writes nothing here. */
export function rollUpSpend(db: Database, settlements: Settlement[]): Statement[] {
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
        attempts: 1,
        unpriced: settlement.attempt.costNanos === null ? 1 : 0,
        costNanos: settlement.attempt.costNanos ?? 0n,
      })),
    ),
  );
  return [...db.upserting(SPEND_ROLLUPS, rollups), ...db.upserting(SPEND_WINDOWS, toWindows(rollups))];
}
