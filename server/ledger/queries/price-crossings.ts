import { isDearer } from "@/common/lanes";
import type { Span } from "@/common/ranges";
import { firstIdAt } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { costOf } from "@/server/ledger/cost";
import { DAY_MS } from "@/server/ledger/periods";
import type { Usage } from "@/server/ledger/records";
import { DAY_S } from "@/server/ledger/rollups";
import { findCrossings } from "./find-crossings";
import { rollupsSince } from "./period";

const SAMPLE = 500;
const USAGE_DAYS = 7;

interface Scope extends Span {
  nowMs: number;
  project?: string;
}

/** What an answered attempt of each project used in the week up to a time, on average. */
async function readTypicalUsage(tx: Tx, projects: string[], untilMs: number): Promise<Map<string, Usage>> {
  const sums = await tx.trafficRollup.groupBy({
    by: "project",
    where: {
      stepS: DAY_S,
      start: { gte: new Date(untilMs - USAGE_DAYS * DAY_MS), lt: new Date(untilMs) },
      project: { in: projects },
      answered: { gt: 0 },
    },
    _sum: { answered: true, inputTokens: true, outputTokens: true },
  });
  return new Map(
    sums.map(({ project, _sum }) => {
      const mean = (tokens: bigint | null) => Math.round(Number(tokens) / Number(_sum.answered));
      const uncached = { cacheReadTokens: 0, cacheWriteTokens: 0 };
      return [
        project,
        { ...uncached, inputTokens: mean(_sum.inputTokens), outputTokens: mean(_sum.outputTokens) },
      ];
    }),
  );
}

/**
 * What crossings cost, and an estimate of what those that a ceiling blocked would have: the latest are priced as a
 * typical call of their project on the model that was withheld, and stand for the rest. Null when none has a price.
 */
export async function priceCrossings(
  tx: Tx,
  { fromMs, untilMs, nowMs, project }: Scope,
  models: ReadonlyMap<string, { row: Row.Model }>,
) {
  const since = rollupsSince(fromMs, new Date(untilMs));
  const _sum = { count: true, costNanos: true } as const;
  const [sums, sampled] = await Promise.all([
    project
      ? tx.crossingRollup.groupBy({
          by: "outcome",
          where: { OR: since.map((rows) => ({ ...rows, project })) },
          _sum,
        })
      : tx.fleetCrossingRollup.groupBy({ by: "outcome", where: { OR: since }, _sum }),
    findCrossings(
      tx,
      { project, outcome: "blocked" },
      { fromId: firstIdAt(fromMs), belowId: firstIdAt(untilMs), limit: SAMPLE },
    ),
  ]);
  const sample = await tx.crossing.findMany({
    where: { id: { in: sampled.ids } },
    select: { project: true, toModel: true, toLane: true, ceiling: true },
  });
  const sumOf = (outcome: string) => sums.find((sum) => sum.outcome === outcome)?._sum;
  const byCeiling = sample.filter(({ toLane, ceiling }) => isDearer(toLane, ceiling));
  const projects = [...new Set(byCeiling.map(({ project }) => project))];
  const usages = await readTypicalUsage(tx, projects, Math.min(untilMs, nowMs + 1));
  const costs = byCeiling.flatMap(({ project, toModel, toLane }) => {
    const model = models.get(toModel);
    return (model && costOf(model.row, toLane, usages.get(project))) ?? [];
  });
  const scale = (sumOf("blocked")?.count ?? 0) / Math.max(1, sample.length);
  const sampledNanos = costs.reduce((sum, nanos) => sum + Number(nanos), 0);
  return {
    crossed: sumOf("crossed")?.count ?? 0,
    costUsd: sumOf("crossed")?.costNanos ?? 0n,
    blockedByCeilings: Math.round(byCeiling.length * scale),
    estimatedPreventedUsd:
      byCeiling.length > 0 && costs.length === 0 ? null : BigInt(Math.round(sampledNanos * scale)),
  };
}
