import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import { atEveryStep, startOf } from "@/server/ledger/rollups";
import type { Turn } from "./task-audit";

const RUN_ROLLUPS: BulkTable<Omit<Row.RunRollup, "start"> & { start: number }> = {
  name: "RunRollup",
  columns: {
    stepS: ["int", "key"],
    start: ["time", "key"],
    project: ["text", "key"],
    ending: ["text", "key"],
    count: ["int", "add"],
  },
};

export async function countRuns(
  { core, tx, now }: Turn,
  runs: Pick<Row.RunRollup, "project" | "ending">[],
): Promise<void> {
  const rows = runs.map((run) => ({ ...run, stepS: 60, start: startOf(now.getTime(), 60), count: 1 }));
  await core.db.upsertMany(tx, RUN_ROLLUPS, atEveryStep(RUN_ROLLUPS, rows));
}
