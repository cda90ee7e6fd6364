import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import { atEveryStep, startOf } from "@/server/ledger/rollups";
import type { Turn } from "./task-audit";

const EXECUTION_ROLLUPS: BulkTable<Omit<Row.ExecutionRollup, "start"> & { start: number }> = {
  name: "ExecutionRollup",
  columns: {
    stepS: ["int", "key"],
    start: ["time", "key"],
    project: ["text", "key"],
    ending: ["text", "key"],
    count: ["int", "add"],
  },
};

export async function countExecutions(
  { core, tx, now }: Turn,
  executions: Pick<Row.ExecutionRollup, "project" | "ending">[],
): Promise<void> {
  const rows = executions.map((execution) => ({
    ...execution,
    stepS: 60,
    start: startOf(now.getTime(), 60),
    count: 1,
  }));
  await core.db.upsertMany(tx, EXECUTION_ROLLUPS, atEveryStep(EXECUTION_ROLLUPS, rows));
}
