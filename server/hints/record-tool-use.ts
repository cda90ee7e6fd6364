import { MAX_TOOLS } from "@/common/hints/fields";
import type { ToolUse } from "@/common/hints/tools";
import type { Core } from "@/server/access/core";
import type { BulkTable } from "@/server/db/bulk";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Row, Tx } from "@/server/db/types";
import { atEveryStep, startOf } from "@/server/ledger/rollups";

const SEEN_TOOLS: BulkTable<{ id: string; calls: number; lastSeenAt: number }> = {
  name: "SeenTool",
  columns: { id: ["text", "key"], calls: ["bigint", "add"], lastSeenAt: ["time", "latest"] },
};

const ADVICE_ROLLUPS: BulkTable<Omit<Row.AdviceRollup, "start"> & { start: number }> = {
  name: "AdviceRollup",
  columns: {
    stepS: ["int", "key"],
    start: ["time", "key"],
    project: ["text", "key"],
    executor: ["text", "key"],
    outcome: ["text", "key"],
    count: ["int", "add"],
  },
};

async function forgetLeastRecent(tx: Tx): Promise<void> {
  if ((await tx.seenTool.count()) <= MAX_TOOLS) return;
  const oldest = await tx.seenTool.findMany({ orderBy: { lastSeenAt: "desc" }, skip: MAX_TOOLS });
  await tx.seenTool.deleteMany({ where: { id: { in: oldest.map(({ id }) => id) } } });
}

export async function recordToolUse(
  { db, clock, events }: Core,
  project: string,
  use: ToolUse,
): Promise<void> {
  const nowMs = clock.now();
  const tools = use.tools.map((tool) => ({ ...tool, lastSeenAt: nowMs }));
  const minute = { stepS: 60, start: startOf(nowMs, 60), project };
  const advice = use.advice.map((row) => ({ ...row, ...minute, executor: row.executor ?? "" }));
  await db.transaction(async (tx) => {
    await db.upsertMany(tx, SEEN_TOOLS, sumByKey(SEEN_TOOLS, tools));
    await db.upsertMany(tx, ADVICE_ROLLUPS, atEveryStep(ADVICE_ROLLUPS, advice));
    await forgetLeastRecent(tx);
  });
  events.announce("hints");
}
