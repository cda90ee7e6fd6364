import type { Budget } from "@/common/budgets";
import type { Cause } from "@/common/causes";
import type { Row } from "@/server/db/types";

// The rows as the gateway holds them while a call runs. Times are milliseconds since the epoch.

export interface CallRecord extends Omit<Row.Call, "startedAt" | "leaseId" | "runId"> {
  startedAt: number;
  leaseId?: string | null;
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
  /** Those of `cacheWriteTokens` that are kept for an hour, at a higher price. */
  hourCacheWriteTokens?: number;
  outputTokens: number;
  /** What the provider says that it charged. */
  chargedNanos?: bigint;
}

export interface Booking {
  call: CallRecord;
  attempt: AttemptRecord;
}

/** An attempt that may be sent only once it is on disk, with its crossing and its `reservedNanos`. */
export interface WriteAhead extends Booking {
  crossing: CrossingRecord | undefined;
  budgets: readonly Budget[];
}

/** Why a budget has no room for an attempt. */
export interface Shortfall {
  budget: Budget;
  neededNanos: bigint;
  /** Not counting reservations. */
  leftNanos: bigint;
  /** There would be room, but for what other attempts have reserved. */
  isBusy: boolean;
}

export interface Settlement extends Booking {
  /** The crossing that led to this attempt's model. */
  crossing: CrossingRecord | undefined;
}
