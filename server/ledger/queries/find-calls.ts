import { z } from "zod";
import { CALL_OUTCOMES } from "@/common/call-outcomes";
import { agentNameSchema, idSchema, laneSchema, lineSchema, projectNameSchema } from "@/common/schemas";
import { allOf, type Sql, sql } from "@/server/db/sql";
import type { Tx } from "@/server/db/types";
import { type SearchWindow, searchNewest } from "./search-newest";

/** The most calls that one search reads. On SQLite the ledger's writes wait for it. */
export const MAX_SCANNED = 10_000;

export const callFilter = z.object({
  project: projectNameSchema.optional(),
  agent: agentNameSchema.optional(),
  taskId: idSchema.optional(),
  keyId: idSchema.optional(),
  /** Of any attempt, as is `lane`. */
  model: lineSchema("A model's id", 300).optional(),
  lane: laneSchema.optional(),
  outcome: z.enum(CALL_OUTCOMES).optional(),
});
type CallFilter = z.infer<typeof callFilter>;

/** The narrowest index that holds every match, as the condition that selects it. */
function indexedPart({ project, agent, taskId, lane, outcome }: CallFilter): Sql | undefined {
  if (taskId) return sql`"taskId" = ${taskId}`;
  if (outcome && outcome !== "answered") return sql`outcome = ${outcome} AND outcome <> 'answered'`;
  if (project && agent) return sql`project = ${project} AND agent = ${agent}`;
  if (lane === "paid") return sql`(lane = 'paid' OR attempts > 1)`;
  return undefined;
}

/** A call's own row names its last attempt, so most calls need no second look. */
function anyAttemptHas(column: Sql, value: string): Sql {
  return sql`(c.${column} = ${value} OR (c.attempts > 1 AND (
    SELECT count(*) FROM "Attempt" a WHERE a."callId" = c.id AND a.${column} = ${value}) > 0))`;
}

function matching({ project, agent, taskId, keyId, model, lane, outcome }: CallFilter): Sql {
  return allOf(
    project && sql`project = ${project}`,
    agent && sql`agent = ${agent}`,
    taskId && sql`"taskId" = ${taskId}`,
    keyId && sql`"keyId" = ${keyId}`,
    outcome && sql`outcome = ${outcome}`,
    model && anyAttemptHas(sql`model`, model),
    lane && anyAttemptHas(sql`lane`, lane),
  );
}

export function findCalls(tx: Tx, filter: CallFilter, window: SearchWindow) {
  return searchNewest(tx, window, {
    table: sql`"Call"`,
    columns: sql`id, project, agent, "taskId", "keyId", outcome, model, lane, attempts`,
    indexed: indexedPart(filter),
    matching: matching(filter),
    maxScanned: MAX_SCANNED,
  });
}
