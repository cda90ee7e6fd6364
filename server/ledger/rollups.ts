import type { BulkTable } from "@/server/db/bulk";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Row } from "@/server/db/types";
import type { CrossingRecord, Settlement } from "./records";

export const HOUR_S = 3600;
export const DAY_S = 86_400;
const STEPS_S = [60, HOUR_S, DAY_S];

type Timed<Stored> = Omit<Stored, "start"> & { start: number };

const SPEND = {
  attempts: ["int", "add"],
  answered: ["int", "add"],
  unpriced: ["int", "add"],
  costNanos: ["bigint", "add"],
} as const;

export const TRAFFIC_ROLLUPS: BulkTable<Timed<Row.TrafficRollup>> = {
  name: "TrafficRollup",
  columns: {
    stepS: ["int", "key"],
    start: ["time", "key"],
    project: ["text", "key"],
    model: ["text", "key"],
    lane: ["text", "key"],
    inputTokens: ["bigint", "add"],
    outputTokens: ["bigint", "add"],
    ...SPEND,
  },
};

export const FLEET_TRAFFIC_ROLLUPS: BulkTable<Timed<Row.FleetTrafficRollup>> = {
  name: "FleetTrafficRollup",
  columns: { stepS: ["int", "key"], start: ["time", "key"], lane: ["text", "key"], ...SPEND },
};

export const AGENT_ROLLUPS: BulkTable<Timed<Row.AgentRollup>> = {
  name: "AgentRollup",
  columns: {
    project: ["text", "key"],
    agent: ["text", "key"],
    start: ["time", "key"],
    lane: ["text", "key"],
    ...SPEND,
  },
};

export const RUN_USAGES: BulkTable<Row.RunUsage> = {
  name: "RunUsage",
  columns: {
    runId: ["text", "key"],
    model: ["text", "key"],
    lane: ["text", "key"],
    inputTokens: ["bigint", "add"],
    outputTokens: ["bigint", "add"],
    ...SPEND,
  },
};

export const FLEET_CROSSING_ROLLUPS: BulkTable<Timed<Row.FleetCrossingRollup>> = {
  name: "FleetCrossingRollup",
  columns: {
    stepS: ["int", "key"],
    start: ["time", "key"],
    outcome: ["text", "key"],
    fromLane: ["text", "key"],
    toLane: ["text", "key"],
    cause: ["text", "key"],
    count: ["int", "add"],
    costNanos: ["bigint", "add"],
  },
};

export const CROSSING_ROLLUPS: BulkTable<Timed<Row.CrossingRollup>> = {
  name: "CrossingRollup",
  columns: { ...FLEET_CROSSING_ROLLUPS.columns, project: ["text", "key"] },
};

export function startOf(timeMs: number, stepS: number): number {
  return timeMs - (timeMs % (stepS * 1000));
}

/** Sums rows by the minute, and those few sums by the hour and the day. */
export function atEveryStep<Sum extends { stepS: number; start: number }>(
  table: BulkTable<Sum>,
  rows: Sum[],
): Sum[] {
  const byMinute = sumByKey(table, rows);
  const atStep = (stepS: number) =>
    byMinute.map((row) => ({ ...row, stepS, start: startOf(row.start, stepS) }));
  return sumByKey(table, STEPS_S.flatMap(atStep));
}

/** An attempt counts in the minute in which it started. */
export function rollUpAttempts(settlements: Settlement[]) {
  const rows = settlements.map(({ call, attempt }) => ({
    stepS: 60,
    start: startOf(call.startedAt + attempt.offsetMs, 60),
    project: call.project,
    agent: call.agent ?? "",
    runId: call.runId ?? "",
    model: attempt.model,
    lane: attempt.lane,
    attempts: 1,
    answered: attempt.cause ? 0 : 1,
    unpriced: attempt.costNanos === null ? 1 : 0,
    inputTokens: BigInt(
      (attempt.inputTokens ?? 0) + (attempt.cacheReadTokens ?? 0) + (attempt.cacheWriteTokens ?? 0),
    ),
    outputTokens: BigInt(attempt.outputTokens ?? 0),
    costNanos: attempt.costNanos ?? 0n,
  }));
  const named = rows.filter((row) => row.agent).map((row) => ({ ...row, start: startOf(row.start, HOUR_S) }));
  const traffic = atEveryStep(TRAFFIC_ROLLUPS, rows);
  return {
    traffic,
    fleet: sumByKey(FLEET_TRAFFIC_ROLLUPS, traffic),
    agents: sumByKey(AGENT_ROLLUPS, named),
    runs: sumByKey(
      RUN_USAGES,
      rows.filter((row) => row.runId),
    ),
  };
}

/** A crossing is counted when it happens. Its cost follows, into the same minute, as its attempts settle. */
export function rollUpCrossings(added: CrossingRecord[], settlements: Settlement[]) {
  const row = (
    { at, project, outcome, fromLane, toLane, cause }: CrossingRecord,
    count: number,
    costNanos: bigint,
  ) => ({
    stepS: 60,
    start: startOf(at, 60),
    project,
    outcome,
    fromLane: fromLane ?? "",
    toLane,
    cause,
    count,
    costNanos,
  });
  return atEveryStep(CROSSING_ROLLUPS, [
    ...added.map((crossing) => row(crossing, 1, 0n)),
    ...settlements.flatMap(({ crossing, attempt }) =>
      crossing && attempt.costNanos ? [row(crossing, 0, attempt.costNanos)] : [],
    ),
  ]);
}
