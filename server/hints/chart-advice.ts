import { z } from "zod";
import { ADVICE_OUTCOMES } from "@/common/hints/tools";
import type { Tx } from "@/server/db/types";
import { type periodInput, pointsOut, readPeriod, toPoints } from "@/server/ledger/queries/period";

export const adviceOut = z.object({
  points: pointsOut,
  /** The executor is empty for advice that named none. */
  totals: z.array(z.object({ executor: z.string(), outcome: z.enum(ADVICE_OUTCOMES), count: z.number() })),
});

export async function chartAdvice(tx: Tx, input: z.infer<typeof periodInput>, nowMs: number) {
  const period = await readPeriod(tx, input, nowMs);
  const summed = { where: period.rollups, _sum: { count: true } } as const;
  const [overTime, byExecutor] = await Promise.all([
    tx.adviceRollup.groupBy({ by: ["start", "outcome"], ...summed }),
    tx.adviceRollup.groupBy({ by: ["executor", "outcome"], ...summed }),
  ]);
  const counts = overTime.map(({ start, outcome, _sum }) => ({
    at: start,
    key: outcome,
    count: _sum.count ?? 0,
  }));
  return {
    points: toPoints(period, counts),
    totals: byExecutor.map(({ _sum, ...row }) => ({ ...row, count: _sum.count ?? 0 })),
  };
}
