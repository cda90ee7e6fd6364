import { z } from "zod";
import { isRange, PRESET_RANGES, type PresetRange, type Range, type Span, spanOf } from "@/common/ranges";
import { timeOut } from "@/common/schemas";
import { firstIdAt } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";
import { DAY_S, HOUR_S, startOf } from "@/server/ledger/rollups";

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 86_400_000;
const MAX_BUCKETS = 60;
const ROUND_BUCKETS_MS = [1, 2, 5, 10, 60, 120, 240, 360, 720, 1440].map((minutes) => minutes * MINUTE_MS);
const NO_END = new Date("3000-01-01");

const SHAPES = {
  "1h": { lengthMs: HOUR_MS, bucketMs: MINUTE_MS },
  "24h": { lengthMs: DAY_MS, bucketMs: HOUR_MS },
  "7d": { lengthMs: 7 * DAY_MS, bucketMs: 4 * HOUR_MS },
  "30d": { lengthMs: 30 * DAY_MS, bucketMs: DAY_MS },
};

export const periodInput = z.object({
  range: z
    .custom<Range>(
      isRange,
      `A range is one of ${PRESET_RANGES.join(", ")}, or a start and a later end, such as 2027-03-09T18:00Z/2027-03-10T09:00Z.`,
    )
    .default("all"),
  /** Makes a day's bucket start at the viewer's midnight. Whole hours, since that is what rollups have. */
  utcOffsetH: z.int().min(-12).max(14).default(0),
});

type PeriodInput = z.infer<typeof periodInput>;

export const pointsOut = z.array(z.object({ at: timeOut, values: z.record(z.string(), z.number()) }));

/** A run of whole buckets that covers a range. A preset ends with the one under way. */
export interface Period {
  startMs: number;
  bucketMs: number;
  buckets: number;
  /** Selects the rollup rows that fill it. */
  rollups: { stepS: number; start: { gte: Date; lt: Date } };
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

/** Widened to the finest rollups that are still kept for it, and few enough to read. */
function periodOfSpan({ fromMs, untilMs }: Span, nowMs: number): Period {
  const lengthMs = untilMs - fromMs;
  const isByMinute = lengthMs <= 6 * HOUR_MS && nowMs - fromMs <= DAY_MS;
  const stepMs = isByMinute ? MINUTE_MS : lengthMs <= 31 * DAY_MS ? HOUR_MS : DAY_MS;
  const [startMs, endMs] = [Math.floor(fromMs / stepMs) * stepMs, Math.ceil(untilMs / stepMs) * stepMs];
  const leastMs = Math.ceil((endMs - startMs) / MAX_BUCKETS / stepMs) * stepMs;
  const bucketMs = ROUND_BUCKETS_MS.find((roundMs) => roundMs >= leastMs) ?? leastMs;
  return {
    startMs,
    bucketMs,
    buckets: Math.ceil((endMs - startMs) / bucketMs),
    rollups: { stepS: stepMs / 1000, start: { gte: new Date(startMs), lt: new Date(endMs) } },
  };
}

async function periodOfPreset(
  tx: Tx,
  range: PresetRange,
  utcOffsetH: number,
  nowMs: number,
): Promise<Period> {
  const { lengthMs, bucketMs } = range === "all" ? await shapeOfAllTime(tx, nowMs) : SHAPES[range];
  // All time has too many hours to read, so its days are the rollups' own.
  const offsetMs = range === "all" ? 0 : utcOffsetH * HOUR_MS;
  const stepS = range === "all" ? DAY_S : Math.min(bucketMs / 1000, HOUR_S);
  const startMs = Math.floor((nowMs - lengthMs + offsetMs) / bucketMs) * bucketMs - offsetMs;
  return {
    startMs,
    bucketMs,
    buckets: Math.floor((nowMs - startMs) / bucketMs) + 1,
    rollups: { stepS, start: { gte: new Date(startMs), lt: NO_END } },
  };
}

export async function readPeriod(tx: Tx, { range, utcOffsetH }: PeriodInput, nowMs: number): Promise<Period> {
  const span = spanOf(range);
  return span ? periodOfSpan(span, nowMs) : periodOfPreset(tx, range as PresetRange, utcOffsetH, nowMs);
}

/** Where a page of rows starts and ends. A span is taken to the millisecond. */
export async function readIdBounds(tx: Tx, input: PeriodInput & { cursor?: string | null }, nowMs: number) {
  const span = spanOf(input.range);
  const fromMs = input.range === "all" ? 0 : (span?.fromMs ?? (await readPeriod(tx, input, nowMs)).startMs);
  return { fromId: firstIdAt(fromMs), belowId: input.cursor ?? (span && firstIdAt(span.untilMs)) };
}

/** Selects the fewest rollup rows that add up to the time between two whole hours: days, and hours at either end. */
export function rollupsSince(startMs: number, end = NO_END) {
  const firstMidnight = new Date(Math.min(startOf(startMs + DAY_MS - 1, DAY_S), end.getTime()));
  const lastMidnight = new Date(Math.max(startOf(end.getTime(), DAY_S), firstMidnight.getTime()));
  return [
    { stepS: HOUR_S, start: { gte: new Date(startMs), lt: firstMidnight } },
    { stepS: DAY_S, start: { gte: firstMidnight, lt: lastMidnight } },
    ...(lastMidnight < end ? [{ stepS: HOUR_S, start: { gte: lastMidnight, lt: end } }] : []),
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
