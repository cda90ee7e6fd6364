import { z } from "zod";
import { toUsd } from "@/common/money";
import { firstIdAt } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";
import type { CrossingFilter } from "./crossing-filter";
import { type Period, pointsOut, readPeriod, toPoints } from "./period";

/** Rollups do not know the agent, so one agent's chart is counted from this many of its latest crossings. */
export const MAX_AGENT_CROSSINGS = 5000;

export const crossingChartOut = z.object({
  points: pointsOut,
  crossed: z.number(),
  blocked: z.number(),
  /** Of the crossings whose cost is known. */
  costUsd: z.string(),
  /** Older crossings were left out. */
  partial: z.boolean(),
});

type Columns = Omit<CrossingFilter, "range" | "utcOffsetH">;

async function countRollups(tx: Tx, period: Period, columns: Omit<Columns, "agent">) {
  const groups = await tx.crossingRollup.groupBy({
    by: ["start", "outcome"],
    where: { ...columns, ...period.rollups },
    _sum: { count: true, costNanos: true },
  });
  return groups.map(({ start, outcome, _sum }) => ({
    at: start,
    key: outcome,
    count: _sum.count ?? 0,
    costNanos: _sum.costNanos,
  }));
}

async function countRows(tx: Tx, period: Period, columns: Columns) {
  const rows = await tx.crossing.findMany({
    where: { ...columns, id: { gte: firstIdAt(period.startMs) } },
    select: { at: true, outcome: true, costNanos: true },
    orderBy: { id: "desc" },
    take: MAX_AGENT_CROSSINGS,
  });
  return rows.map(({ at, outcome, costNanos }) => ({ at, key: outcome, count: 1, costNanos }));
}

export async function chartCrossings(tx: Tx, filter: CrossingFilter, nowMs: number) {
  const { range, utcOffsetH, agent, ...columns } = filter;
  const period = await readPeriod(tx, { range, utcOffsetH }, nowMs);
  const counts = await (agent
    ? countRows(tx, period, { ...columns, agent })
    : countRollups(tx, period, columns));
  const total = (outcome: string) =>
    counts.reduce((sum, { key, count }) => sum + (key === outcome ? count : 0), 0);
  return {
    points: toPoints(period, counts),
    crossed: total("crossed"),
    blocked: total("blocked"),
    costUsd: toUsd(counts.reduce((sum, { costNanos }) => sum + (costNanos ?? 0n), 0n)),
    partial: agent !== undefined && counts.length === MAX_AGENT_CROSSINGS,
  };
}
