import { z } from "zod";
import { RANGES } from "@/common/ranges";
import { timeOut } from "@/common/schemas";
import type { Tx } from "@/server/db/types";
import { DAY_S, HOUR_S, startOf } from "@/server/ledger/rollups";

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
const MAX_BUCKETS = 60;

const SHAPES = {
  "1h": { lengthMs: HOUR_MS, bucketMs: MINUTE_MS },
  "24h": { lengthMs: DAY_MS, bucketMs: HOUR_MS },
  "7d": { lengthMs: 7 * DAY_MS, bucketMs: 4 * HOUR_MS },
  "30d": { lengthMs: 30 * DAY_MS, bucketMs: DAY_MS },
};

export const periodInput = z.object({
  range: z.enum(RANGES).default("all"),
  /** Makes a day's bucket start at the viewer's midnight. Whole hours, since that is what rollups have. */
  utcOffsetH: z.int().min(-12).max(14).default(0),
});

export const pointsOut = z.array(z.object({ at: timeOut, values: z.record(z.string(), z.number()) }));

/** A run of whole buckets that covers a range and ends with the one under way. */
export interface Period {
  startMs: number;
  bucketMs: number;
  buckets: number;
  /** Selects the rollup rows that fill it. */
  rollups: { stepS: number; start: { gte: Date } };
}

async function shapeOfAllTime(tx: Tx, nowMs: number) {
  const first = { where: { stepS: DAY_S }, orderBy: { start: "asc" }, select: { start: true } } as const;
  const rows = await Promise.all([
    tx.fleetTrafficRollup.findFirst(first),
    tx.fleetCrossingRollup.findFirst(first),
  ]);
  const lengthMs = Math.max(
    SHAPES["30d"].lengthMs,
    ...rows.map((row) => nowMs - (row?.start.getTime() ?? nowMs)),
  );
  return { lengthMs, bucketMs: Math.ceil(lengthMs / MAX_BUCKETS / DAY_MS) * DAY_MS };
}

export async function readPeriod(tx: Tx, input: z.infer<typeof periodInput>, nowMs: number): Promise<Period> {
  const { lengthMs, bucketMs } =
    input.range === "all" ? await shapeOfAllTime(tx, nowMs) : SHAPES[input.range];
  // All time has too many hours to read, so its days are the rollups' own.
  const offsetMs = input.range === "all" ? 0 : input.utcOffsetH * HOUR_MS;
  const stepS = input.range === "all" ? DAY_S : Math.min(bucketMs / 1000, HOUR_S);
  const startMs = Math.floor((nowMs - lengthMs + offsetMs) / bucketMs) * bucketMs - offsetMs;
  return {
    startMs,
    bucketMs,
    buckets: Math.floor((nowMs - startMs) / bucketMs) + 1,
    rollups: { stepS, start: { gte: new Date(startMs) } },
  };
}

/** Where a list of rows starts. */
export async function readStartMs(
  tx: Tx,
  input: z.infer<typeof periodInput>,
  nowMs: number,
): Promise<number> {
  return input.range === "all" ? 0 : (await readPeriod(tx, input, nowMs)).startMs;
}

/** Selects the fewest rollup rows that add up to everything since a time: hours until UTC midnight, then days. */
export function rollupsSince(startMs: number) {
  const midnight = new Date(startOf(startMs + DAY_MS - 1, DAY_S));
  return [
    { stepS: HOUR_S, start: { gte: new Date(startMs), lt: midnight } },
    { stepS: DAY_S, start: { gte: midnight } },
  ];
}

/** Every bucket of the period, with the counts that fall in it added up by key. */
export function toPoints(
  { startMs, bucketMs, buckets }: Period,
  counts: { at: Date; key: string; count: number }[],
) {
  const points = Array.from({ length: buckets }, (_, index) => ({
    at: new Date(startMs + index * bucketMs),
    values: {} as Record<string, number>,
  }));
  for (const { at, key, count } of counts) {
    // Another replica's clock may be a little ahead of this one's.
    const point = points[Math.min(Math.floor((at.getTime() - startMs) / bucketMs), buckets - 1)];
    if (point) point.values[key] = (point.values[key] ?? 0) + count;
  }
  return points;
}
