import { z } from "zod";
import { splitModelId } from "@/common/model-id";
import { addDays, daysBetween } from "@/common/ranges";
import { projectNameSchema } from "@/common/schemas";
import { MAX_SPEND_DAYS, SPEND_GROUPS, type SpendGroup } from "@/common/spend";
import type { Row, Tx } from "@/server/db/types";
import { type Column, type Keys, readSpendSums } from "./read-spend-sums";

const BAD_LENGTH = `A range has 1 to ${MAX_SPEND_DAYS} days.`;
const BAD_DAY = "A range's last day is a date such as 2027-03-31.";

export const spendFilter = z.object({
  days: z.int(BAD_LENGTH).min(1, BAD_LENGTH).max(MAX_SPEND_DAYS, BAD_LENGTH).default(30),
  /** In the fleet's time zone. Without it, today. */
  lastDay: z.iso.date(BAD_DAY).startsWith("2", BAD_DAY).optional(),
  by: z.enum(SPEND_GROUPS).default("project"),
  project: projectNameSchema.optional(),
});
export type SpendFilter = z.infer<typeof spendFilter> & { lastDay: string };

/** A change of time zone can set the date back by this much, behind what is already booked. */
const MAX_DAYS_AHEAD = 2;

/** A range without a last day ends today, or on the last day with spend if that is later. */
export async function withLastDay(
  tx: Tx,
  filter: z.infer<typeof spendFilter>,
  today: string,
): Promise<SpendFilter> {
  if (filter.lastDay) return { ...filter, lastDay: filter.lastDay };
  const ahead = await tx.spender.findFirst({
    where: { facet: "model", lastDay: { gt: today, lte: addDays(today, MAX_DAYS_AHEAD) } },
    orderBy: { lastDay: "desc" },
  });
  const lastDay = ahead?.lastDay ?? today;
  return { ...filter, lastDay, days: filter.days + daysBetween(today, lastDay) };
}

/** The last column names a group. One before it is the project that the name belongs to. */
const SOURCES: Record<SpendGroup, { facet: Row.SpendRollup["facet"]; columns: Column[] }> = {
  day: { facet: "model", columns: ["day"] },
  lane: { facet: "model", columns: ["lane"] },
  project: { facet: "model", columns: ["project"] },
  provider: { facet: "model", columns: ["name"] },
  model: { facet: "model", columns: ["name"] },
  agent: { facet: "agent", columns: ["project", "name"] },
  task: { facet: "task", columns: ["project", "name"] },
};

export interface SpendSum extends Pick<Row.SpendRollup, "name" | "costNanos"> {
  attempts: number;
  unpriced: number;
  /** The same for a group on every day. */
  key: string;
  /** Empty unless it is one day's. */
  day: string;
  /** Of an agent or a task. */
  project: string | null;
  /** Select the rollups that it sums. */
  sources: Keys[];
}

interface Options {
  daily?: boolean;
  among?: Keys[];
  limit?: number;
  page?: { after: Keys | undefined };
}

/** Spend by group, dearest first unless it is a `page`. */
export async function sumSpend(
  tx: Tx,
  { by, days, lastDay, project }: SpendFilter,
  { daily, among, limit, page }: Options = {},
): Promise<SpendSum[]> {
  const { facet, columns } = SOURCES[by];
  const groups = await readSpendSums(tx, {
    facet,
    project,
    days,
    lastDay,
    among,
    page,
    columns: [...new Set<Column>(daily ? ["day", ...columns] : columns)],
    // A provider's sum needs all its models.
    limit: by === "provider" ? undefined : limit,
  });

  const sums = new Map<string, SpendSum>();
  for (const keys of groups) {
    const { attempts, unpriced, costNanos } = keys;
    const [last = "", owner = null] = columns.map((column) => keys[column]).reverse();
    const name = by === "provider" ? (splitModelId(last)?.provider ?? last) : last;
    const [key, day] = [`${owner ?? ""}\n${name}`, keys.day ?? ""];
    const sum: SpendSum = sums.get(day + key) ?? {
      key,
      day,
      name,
      project: owner,
      attempts: 0,
      unpriced: 0,
      costNanos: 0n,
      sources: [],
    };
    sums.set(day + key, sum);
    sum.attempts += Number(attempts);
    sum.unpriced += Number(unpriced);
    sum.costNanos += BigInt(costNanos ?? 0);
    sum.sources.push(keys);
  }
  if (page) return [...sums.values()];
  return [...sums.values()]
    .sort((a, b) => Number(b.costNanos - a.costNanos) || (a.key < b.key ? -1 : 1))
    .slice(0, limit);
}

/** By id. Empty unless the groups are tasks. */
export async function readTaskTitles(tx: Tx, by: SpendGroup, sums: SpendSum[]): Promise<Map<string, string>> {
  if (by !== "task" || sums.length === 0) return new Map();
  const ids = [...new Set(sums.map(({ name }) => name))];
  const tasks = await tx.task.findMany({ where: { id: { in: ids } }, select: { id: true, title: true } });
  return new Map(tasks.map(({ id, title }) => [id, title]));
}
