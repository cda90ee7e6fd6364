import type { BulkTable } from "@/server/db/bulk";
import type { Row } from "@/server/db/types";

export const RUN_TALLIES: BulkTable<Row.RunTally> = {
  name: "RunTally",
  columns: {
    runId: ["text", "key"],
    started: ["int", "add"],
    ended: ["int", "add"],
    crossed: ["int", "add"],
    blocked: ["int", "add"],
  },
};

export const NOTHING_YET = { started: 0, ended: 0, crossed: 0, blocked: 0 } as const;
