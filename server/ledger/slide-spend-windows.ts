import { setTimeout as sleep } from "node:timers/promises";
import { SPEND_RANGES } from "@/common/spend";
import type { Database } from "@/server/db/database";
import type { Row, Tx } from "@/server/db/types";
import { dayNumber, daysUpTo } from "./periods";
import { addToWindow, emptyWindow, keyOfGroup, orZero, SPEND_WINDOWS } from "./spend-windows";

const BATCH_ROWS = 50;
/** Between two batches, so that calls' own commits get their turn. */
const REST_MS = 10;
/** An emptied row stays for as many days as a change of time zone can set the date back. */
const EMPTY_KEPT_DAYS = 2;

/** The rows are locked before their rollups are read, so a call that settles meanwhile is counted exactly once. */
async function slideSome(db: Database, tx: Tx, today: string): Promise<void> {
  const day = dayNumber(today);
  const stale = await tx.$queryRaw<Row.SpendWindow[]>`SELECT * FROM "SpendWindow"
    WHERE "staleFrom" <= ${day} AND "trueFrom" <= ${day} ORDER BY "staleFrom" LIMIT ${BATCH_ROWS} ${db.sql.skipLocked}`;
  const kept = stale.filter(({ attempts365 }) => attempts365 > 0);
  const windows = new Map(kept.map((row) => [keyOfGroup(row), emptyWindow(row, day)]));
  const theirs = {
    facet: { in: kept.map(({ facet }) => facet) },
    name: { in: kept.map(({ name }) => name) },
    project: { in: kept.map(({ project }) => project) },
  };
  for (const days of SPEND_RANGES) {
    const sums = await tx.spendRollup.groupBy({
      by: ["facet", "name", "project"],
      where: { ...theirs, day: { gte: daysUpTo(today, days)[0] } },
      _sum: { attempts: true, unpriced: true, costNanos: true },
      _min: { day: true },
    });
    for (const { _sum, _min, ...group } of sums) {
      const window = windows.get(keyOfGroup(group));
      if (window) addToWindow(window, days, dayNumber(_min.day ?? today), orZero(_sum));
    }
  }
  for (const window of windows.values())
    if (window.attempts365 === 0) window.staleFrom = day + EMPTY_KEPT_DAYS;
  await tx.spendWindow.deleteMany({
    where: { OR: stale.map(({ facet, project, name }) => ({ facet, project, name })) },
  });
  await db.upsertMany(tx, SPEND_WINDOWS, [...windows.values()]);
}

/** Sums again, from the rollups, the windows that a day has dropped out of. Replicas that run it at once share the work. */
export async function slideSpendWindows(db: Database, today: string, stopping: AbortSignal): Promise<void> {
  const due = { staleFrom: { lte: dayNumber(today) }, trueFrom: { lte: dayNumber(today) } };
  const first = { where: due, orderBy: { staleFrom: "asc" }, select: { facet: true } } as const;
  while (!stopping.aborted && (await db.prisma.spendWindow.findFirst(first))) {
    await db.transaction((tx) => slideSome(db, tx, today));
    await sleep(REST_MS);
  }
}
