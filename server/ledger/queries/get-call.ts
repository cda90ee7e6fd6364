import { z } from "zod";
import { CALL_OUTCOMES } from "@/common/call-outcomes";
import { Problem } from "@/common/errors";
import { laneOut, timeOut } from "@/common/schemas";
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
  attempts: z.array(attemptOut),
  crossings: z.array(crossingOut),
});

export function toAttemptOut(attempt: Row.Attempt) {
  return { ...withCostUsd(attempt), omitted: JSON.parse(attempt.omitted ?? "[]") as string[] };
}

export async function getCall(tx: Tx, id: string) {
  const [call, attempts, crossings] = await Promise.all([
    tx.call.findUnique({ where: { id } }),
    tx.attempt.findMany({ where: { callId: id }, orderBy: { number: "asc" } }),
    tx.crossing.findMany({ where: { callId: id }, orderBy: { id: "asc" } }),
  ]);
  if (!call) throw new Problem("not_found", `There is no call ${id}.`);
  return {
    ...call,
    attempts: attempts.map(toAttemptOut),
    crossings: crossings.map(withCostUsd),
  };
}
