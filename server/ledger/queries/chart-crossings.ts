import { z } from "zod";
import { groupBy } from "@/common/group-by";
import type { Lane } from "@/common/lanes";
import { toUsd } from "@/common/money";
import { laneOut, timeOut } from "@/common/schemas";
import type { Database } from "@/server/db/database";
import { firstIdAt, timeOfId } from "@/server/db/ids";
import { type Sql, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import type { CrossingFilter } from "./crossing-filter";
import { MAX_SCANNED_CROSSINGS, matchCrossings } from "./find-crossings";
import { type Period, pointsOut, readPeriod, toPoints } from "./period";

export const crossingChartOut = z.object({
  points: pointsOut,
  /** `fromLane` is null for refusals. */
  flows: z.array(
    z.object({
      fromLane: laneOut.nullable(),
      toLane: laneOut,
      outcome: z.enum(["crossed", "blocked"]),
      count: z.number(),
    }),
  ),
  crossed: z.number(),
  blocked: z.number(),
  /** Of the crossings whose cost is known. */
  costUsd: z.string(),
  /** Set when older crossings were left out. */
  countedSince: timeOut.nullable(),
});

type Sum = Pick<Row.Crossing, "outcome" | "toLane"> &
  Record<"bucket" | "count" | "costNanos", bigint | number> & { fromLane: Lane | "" };

function rollupRows({ rollups }: Period, project: string | undefined): Sql {
  return sql`SELECT * FROM ${project ? sql`"CrossingRollup"` : sql`"FleetCrossingRollup"`}
    WHERE "stepS" = ${rollups.stepS} AND start >= ${rollups.start.gte} AND start < ${rollups.start.lt}`;
}

/** Rollups do not know the agent, so its chart is counted from its latest crossings. */
async function agentRows(tx: Tx, period: Period, agent: string) {
  const latest = sql`FROM "Crossing" WHERE agent = ${agent}
    AND id >= ${firstIdAt(period.startMs)} AND id < ${firstIdAt(period.rollups.start.lt.getTime())} ORDER BY id DESC`;
  const [oldest, leftOut] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id ${latest} LIMIT 2 OFFSET ${MAX_SCANNED_CROSSINGS - 1}`;
  return {
    rows: sql`SELECT at AS start, project, outcome, COALESCE("fromLane", '') AS "fromLane", "toLane", cause,
      1 AS count, "costNanos" ${latest} LIMIT ${MAX_SCANNED_CROSSINGS}`,
    countedSince: oldest && leftOut ? timeOfId(oldest.id) : null,
  };
}

export async function chartCrossings(db: Database, filter: CrossingFilter, nowMs: number) {
  const { range, utcOffsetH, agent, ...columns } = filter;
  const period = await readPeriod(db.prisma, { range, utcOffsetH }, nowMs);
  const { rows, countedSince } = agent
    ? await agentRows(db.prisma, period, agent)
    : { rows: rollupRows(period, columns.project), countedSince: null };
  const sums = await db.prisma.$queryRaw<Sum[]>`
    SELECT (${db.sql.epochMs(sql`start`)} - CAST(${period.startMs} AS bigint)) / CAST(${period.bucketMs} AS bigint) AS bucket,
      outcome, "fromLane", "toLane", sum(count) AS count, CAST(COALESCE(sum("costNanos"), 0) AS bigint) AS "costNanos"
    FROM (${rows}) c WHERE ${matchCrossings(columns)} GROUP BY 1, 2, 3, 4`;

  const total = (some: Sum[]) => some.reduce((sum, { count }) => sum + Number(count), 0);
  const flows = [...groupBy(sums, (sum) => `${sum.fromLane} ${sum.toLane} ${sum.outcome}`).values()];
  const counts = sums.map(({ bucket, outcome, count }) => ({
    at: new Date(period.startMs + Number(bucket) * period.bucketMs),
    key: outcome,
    count: Number(count),
  }));
  return {
    points: toPoints(period, counts),
    flows: flows.flatMap((flow) =>
      flow.slice(0, 1).map((sum) => ({ ...sum, fromLane: sum.fromLane || null, count: total(flow) })),
    ),
    crossed: total(sums.filter(({ outcome }) => outcome === "crossed")),
    blocked: total(sums.filter(({ outcome }) => outcome === "blocked")),
    costUsd: toUsd(sums.reduce((sum, { costNanos }) => sum + BigInt(costNanos), 0n)),
    countedSince,
  };
}
