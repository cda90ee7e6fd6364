import { Problem } from "@/common/errors";
import { groupBy } from "@/common/group-by";
import type { Lane } from "@/common/lanes";
import { toUsd } from "@/common/money";
import type { Receipt } from "@/common/run-api";
import { newestFirst, toPage } from "@/server/db/page";
import type { Row, Tx } from "@/server/db/types";
import { NOTHING_YET } from "@/server/ledger/run-tally";

const COVERED =
  "This receipt covers calls through the gateway. It cannot see a provider that the command reached in another way.";
const UNVERIFIED =
  "This run is unverified. A receipt covers calls through the gateway, and there were none: the command called no model, or reached one in another way.";

function toReceipt(
  run: Row.Run,
  tally: Omit<Row.RunTally, "runId">,
  unsettled: number,
  usages: Row.RunUsage[],
): Receipt {
  const { id, project, agent, program, createdBy, ceiling, ending, exitCode } = run;
  const { started, crossed, blocked } = tally;
  const calls: Record<Lane, number> = { local: 0, free: 0, paid: 0 };
  for (const { lane, answered } of usages) calls[lane] += answered;
  return {
    ...{ id, project, agent, program, createdBy, ceiling, ending, exitCode },
    budgetUsd: run.budgetNanos === null ? null : toUsd(run.budgetNanos),
    startedAt: run.startedAt.toISOString(),
    endedAt: run.endedAt?.toISOString() ?? null,
    verified: started > 0,
    coverage: started > 0 ? COVERED : UNVERIFIED,
    calls,
    unanswered: Math.max(0, started - unsettled - calls.local - calls.free - calls.paid),
    unsettled,
    spentUsd: toUsd(usages.reduce((sum, { costNanos }) => sum + costNanos, 0n)),
    unpriced: usages.reduce((sum, { unpriced }) => sum + unpriced, 0),
    crossed,
    blocked,
    models: usages.map(({ model, lane, answered, attempts, unpriced, ...used }) => ({
      ...{ model, lane, calls: answered, attempts, unpriced },
      inputTokens: Number(used.inputTokens),
      outputTokens: Number(used.outputTokens),
      spentUsd: toUsd(used.costNanos),
    })),
  };
}

async function withSums(tx: Tx, runs: Row.Run[]): Promise<Receipt[]> {
  const where = { runId: { in: runs.map(({ id }) => id) } };
  // In this order, a call that has started and no longer runs has its attempts in the last read.
  const tallies = new Map((await tx.runTally.findMany({ where })).map((tally) => [tally.runId, tally]));
  // The index's own condition has to be repeated for it to be used.
  const running = await tx.$queryRaw<{ runId: string; calls: bigint }[]>`
    SELECT "runId", COUNT(*) AS calls FROM "Call"
    WHERE outcome = 'running' AND outcome <> 'answered' AND "runId" IS NOT NULL GROUP BY "runId"`;
  const unsettled = new Map(running.map(({ runId, calls }) => [runId, Number(calls)]));
  const orderBy = [{ costNanos: "desc" }, { answered: "desc" }, { model: "asc" }] as const;
  const usages = groupBy(await tx.runUsage.findMany({ where, orderBy: [...orderBy] }), ({ runId }) => runId);
  return runs.map((run) =>
    toReceipt(run, tallies.get(run.id) ?? NOTHING_YET, unsettled.get(run.id) ?? 0, usages.get(run.id) ?? []),
  );
}

export async function getReceipt(tx: Tx, id: string): Promise<Receipt> {
  const [receipt] = await withSums(tx, await tx.run.findMany({ where: { id } }));
  if (!receipt) throw new Problem("not_found", `There is no run ${id}.`);
  return receipt;
}

export async function listReceipts(
  tx: Tx,
  { project, cursor, limit }: { project?: string; cursor?: string | null; limit: number },
) {
  const page = newestFirst(cursor, limit);
  const runs = await tx.run.findMany({ ...page, where: { ...page.where, project } });
  const { items, nextCursor } = toPage(runs, limit);
  return { items: await withSums(tx, items), nextCursor };
}
