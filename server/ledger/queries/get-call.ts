import { z } from "zod";
import { CALL_OUTCOMES } from "@/common/call-outcomes";
import { Problem } from "@/common/errors";
import { laneOut, nanosOut, timeOut } from "@/common/schemas";
import type { Row, Tx } from "@/server/db/types";
import { crossingOut, withCostUsd } from "./list-crossings";

const maybeNumber = z.number().nullable();
const maybeText = z.string().nullable();

const attemptOut = z.object({
  number: z.number(),
  model: z.string(),
  lane: laneOut,
  offsetMs: z.number(),
  firstContentMs: maybeNumber,
  durationMs: maybeNumber,
  cause: maybeText,
  status: maybeNumber,
  inputTokens: maybeNumber,
  cacheReadTokens: maybeNumber,
  cacheWriteTokens: maybeNumber,
  outputTokens: maybeNumber,
  metering: z.enum(["reported", "estimated", "reserved", "missing"]).nullable(),
  costUsd: maybeText,
  /** Its worst case, held against its budgets while it ran. */
  reservedUsd: nanosOut.nullable(),
  omitted: z.array(z.string()),
  skippedEvents: maybeNumber,
});

export const callOut = z.object({
  id: z.string(),
  startedAt: timeOut,
  project: z.string(),
  agent: maybeText,
  taskId: maybeText,
  wire: z.string(),
  requested: z.string(),
  stream: z.boolean(),
  ceiling: laneOut,
  droppedPin: maybeText,
  outcome: z.enum(CALL_OUTCOMES),
  cause: maybeText,
  status: maybeNumber,
  durationMs: maybeNumber,
  /** The headroom that its last paid attempt needed under a budget, whether or not it was sent. */
  neededUsd: nanosOut.nullable(),
  attempts: z.array(attemptOut),
  crossings: z.array(crossingOut),
});

function toAttemptOut(attempt: Row.Attempt) {
  return {
    ...withCostUsd(attempt),
    reservedUsd: attempt.reservedNanos,
    omitted: JSON.parse(attempt.omitted ?? "[]") as string[],
  };
}

export function toCallOut(call: Row.Call, attempts: Row.Attempt[]) {
  return { ...call, neededUsd: call.neededNanos, attempts: attempts.map(toAttemptOut) };
}

export async function getCall(tx: Tx, id: string) {
  const [call, attempts, crossings] = await Promise.all([
    tx.call.findUnique({ where: { id } }),
    tx.attempt.findMany({ where: { callId: id }, orderBy: { number: "asc" } }),
    tx.crossing.findMany({ where: { callId: id }, orderBy: { id: "asc" } }),
  ]);
  if (!call) throw new Problem("not_found", `There is no call ${id}.`);
  return {
    ...toCallOut(call, attempts),
    crossings: crossings.map(withCostUsd),
  };
}
