import { z } from "zod";
import { toUsd } from "@/common/money";
import type { Tx } from "@/server/db/types";
import { HOUR_S } from "@/server/ledger/rollups";
import { type periodInput, pointsOut, readPeriod, rollupsSince, toPoints } from "./period";

const TOP_SPENDERS = 5;

export const trafficOut = z.object({
  /** Attempts by lane. */
  points: pointsOut,
  attempts: z.number(),
  answered: z.number(),
  /** Attempts whose cost is unknown, and so missing from `spentUsd`. */
  unpriced: z.number(),
  spentUsd: z.string(),
  spenders: z.array(
    z.object({
      project: z.string(),
      model: z.string(),
      unpriced: z.number(),
      spentUsd: z.string(),
    }),
  ),
});

export async function chartTraffic(tx: Tx, input: z.infer<typeof periodInput>, nowMs: number) {
  const period = await readPeriod(tx, input, nowMs);
  const { rollups } = period;
  const [groups, spenders] = await Promise.all([
    tx.fleetTrafficRollup.groupBy({
      by: ["start", "lane"],
      where: rollups,
      _sum: { attempts: true, answered: true, unpriced: true, costNanos: true },
    }),
    tx.trafficRollup.groupBy({
      by: ["project", "model"],
      // Not the paid lane alone: a model curated as free may have reported a charge.
      where: {
        AND: [
          { OR: rollups.stepS === HOUR_S ? rollupsSince(period.startMs, rollups.start.lt) : [rollups] },
          { OR: [{ costNanos: { gt: 0 } }, { unpriced: { gt: 0 } }] },
        ],
      },
      _sum: { unpriced: true, costNanos: true },
      orderBy: [
        { _sum: { costNanos: "desc" } },
        { _sum: { unpriced: "desc" } },
        { project: "asc" },
        { model: "asc" },
      ],
      take: TOP_SPENDERS,
    }),
  ]);
  const total = (field: "attempts" | "answered" | "unpriced") =>
    groups.reduce((sum, { _sum }) => sum + (_sum[field] ?? 0), 0);
  return {
    points: toPoints(
      period,
      groups.map(({ start, lane, _sum }) => ({ at: start, key: lane, count: _sum.attempts ?? 0 })),
    ),
    attempts: total("attempts"),
    answered: total("answered"),
    unpriced: total("unpriced"),
    spentUsd: toUsd(groups.reduce((sum, { _sum }) => sum + (_sum.costNanos ?? 0n), 0n)),
    spenders: spenders.map(({ project, model, _sum }) => ({
      project,
      model,
      unpriced: _sum.unpriced ?? 0,
      spentUsd: toUsd(_sum.costNanos ?? 0n),
    })),
  };
}
