import { allOf, type Sql, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import { type SearchWindow, searchNewest } from "./search-newest";

/** The most crossings that one search, or one agent's chart, reads. */
export const MAX_SCANNED_CROSSINGS = 10_000;

export type CrossingColumns = Partial<
  Pick<
    Row.Crossing,
    "project" | "agent" | "outcome" | "fromLane" | "toLane" | "cause" | "fromModel" | "toModel"
  >
>;

/** The narrowest index that holds every match, as the condition that selects it. */
function indexedPart({ agent, project, cause, outcome }: CrossingColumns): Sql | undefined {
  if (agent) return sql`agent = ${agent}`;
  if (project) return sql`project = ${project}`;
  if (cause) return sql`cause = ${cause}`;
  return outcome && sql`outcome = ${outcome}`;
}

export function matchCrossings(columns: CrossingColumns): Sql {
  const { project, outcome, fromLane, toLane, cause, fromModel, toModel } = columns;
  return allOf(
    project && sql`project = ${project}`,
    outcome && sql`outcome = ${outcome}`,
    fromLane && sql`"fromLane" = ${fromLane}`,
    toLane && sql`"toLane" = ${toLane}`,
    cause && sql`cause = ${cause}`,
    fromModel !== undefined && sql`COALESCE("fromModel", '') = ${fromModel ?? ""}`,
    toModel && sql`"toModel" = ${toModel}`,
  );
}

export function findCrossings(tx: Tx, columns: CrossingColumns, window: SearchWindow) {
  return searchNewest(tx, window, {
    table: sql`"Crossing"`,
    columns: sql`id, project, outcome, "fromLane", "toLane", cause, "fromModel", "toModel"`,
    indexed: indexedPart(columns),
    matching: matchCrossings(columns),
    maxScanned: MAX_SCANNED_CROSSINGS,
  });
}
