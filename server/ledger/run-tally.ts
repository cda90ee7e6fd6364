import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";
import type { WriteAhead } from "./records";

export const RUN_TALLIES: BulkTable<Row.RunTally> = {
  name: "RunTally",
  columns: {
    runId: ["text", "key"],
    started: ["int", "add"],
    crossed: ["int", "add"],
    blocked: ["int", "add"],
  },
};

export const NOTHING_YET = { started: 0, crossed: 0, blocked: 0 } as const;

/** A crossing counts in the commit that stores it, so a crash cannot part the two. */
export function crossedInRuns(granted: WriteAhead[]): Row.RunTally[] {
  return granted.flatMap(({ call: { runId }, crossing }) =>
    runId && crossing ? { runId, ...NOTHING_YET, crossed: 1 } : [],
  );
}
