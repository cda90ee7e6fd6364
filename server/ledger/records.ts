import type { Cause } from "@/common/causes";
import type { Row } from "@/server/db/types";

// The rows as the gateway holds them while a call runs. Times are milliseconds since the epoch.

export interface CallRecord extends Omit<Row.Call, "startedAt" | "runId"> {
  startedAt: number;
  runId?: string | null;
}

export interface AttemptRecord extends Row.Attempt {
  cause: Cause | null;
}

export interface CrossingRecord extends Omit<Row.Crossing, "at"> {
  at: number;
}

/** What an attempt used. The three kinds of input do not overlap, whichever way the wire counts them. */
export interface Usage {
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  outputTokens: number;
  /** What the provider says that it charged. */
  chargedNanos?: bigint;
}

export interface Settlement {
  call: CallRecord;
  attempt: AttemptRecord;
  /** The crossing that led to this attempt's model. */
  crossing: CrossingRecord | undefined;
}
