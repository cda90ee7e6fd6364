import { toUsd } from "@/common/money";
import type { Tx } from "@/server/db/types";
import { rollupsSince } from "./period";

/** Spend by project, from the rollups. A project without traffic is left out. */
export async function readSpend(tx: Tx, sinceMs: number) {
  const sums = await tx.trafficRollup.groupBy({
    by: "project",
    where: { OR: rollupsSince(sinceMs) },
    _sum: { costNanos: true, unpriced: true },
  });
  return sums.map(({ project, _sum }) => ({
    project,
    spentUsd: toUsd(_sum.costNanos ?? 0n),
    unpriced: _sum.unpriced ?? 0,
  }));
}
