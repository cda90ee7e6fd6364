import type { BulkTable } from "@/server/db/bulk";
import type { AttemptRecord, CallRecord, CrossingRecord } from "./records";

export const CALLS: BulkTable<CallRecord> = {
  name: "Call",
  columns: {
    id: ["text", "key"],
    startedAt: ["time", "keep"],
    project: ["text", "keep"],
    agent: ["text", "keep"],
    taskId: ["text", "keep"],
    runId: ["text", "keep"],
    keyId: ["text", "keep"],
    wire: ["text", "keep"],
    requested: ["text", "keep"],
    stream: ["boolean", "keep"],
    ceiling: ["text", "replace"],
    droppedPin: ["text", "replace"],
    outcome: ["text", "replace"],
    cause: ["text", "replace"],
    status: ["int", "replace"],
    model: ["text", "replace"],
    lane: ["text", "replace"],
    attempts: ["int", "replace"],
    durationMs: ["int", "replace"],
  },
};

export const ATTEMPTS: BulkTable<AttemptRecord> = {
  name: "Attempt",
  columns: {
    callId: ["text", "key"],
    number: ["int", "key"],
    model: ["text", "keep"],
    lane: ["text", "keep"],
    offsetMs: ["int", "keep"],
    omitted: ["text", "keep"],
    firstContentMs: ["int", "replace"],
    durationMs: ["int", "replace"],
    cause: ["text", "replace"],
    status: ["int", "replace"],
    inputTokens: ["int", "replace"],
    cacheReadTokens: ["int", "replace"],
    cacheWriteTokens: ["int", "replace"],
    outputTokens: ["int", "replace"],
    metering: ["text", "replace"],
    skippedEvents: ["int", "replace"],
    costNanos: ["bigint", "replace"],
  },
};

export const CROSSINGS: BulkTable<CrossingRecord> = {
  name: "Crossing",
  columns: {
    id: ["text", "key"],
    at: ["time", "keep"],
    callId: ["text", "keep"],
    outcome: ["text", "keep"],
    fromModel: ["text", "keep"],
    fromLane: ["text", "keep"],
    toModel: ["text", "keep"],
    toLane: ["text", "keep"],
    cause: ["text", "keep"],
    status: ["int", "keep"],
    ceiling: ["text", "keep"],
    project: ["text", "keep"],
    agent: ["text", "keep"],
    taskId: ["text", "keep"],
    revision: ["int", "keep"],
    costNanos: ["bigint", "replace"],
  },
};
