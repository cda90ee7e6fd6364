import { addDays } from "@/common/ranges";
import { SPEND_RANGES } from "@/common/spend";
import { allOf, empty, join, quoted, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";
import { dayNumber } from "@/server/ledger/periods";
import { orZero } from "@/server/ledger/spend-windows";

export type Column = "day" | "project" | "name" | "lane";
export type Keys = Partial<Pick<Row.SpendRollup, Column>>;
/** Each driver gives a sum in a type of its own. */
type Sum = Keys & Record<"attempts" | "unpriced" | "costNanos", number | bigint>;

interface Request {
  facet: Row.SpendRollup["facet"];
  columns: Column[];
  days: number;
  lastDay: string;
  today: string;
  project: string | undefined;
  /** Narrows the reading. Other mixes of these keys may come along. */
  among: Keys[] | undefined;
  /** At least so many of the dearest. */
  limit: number | undefined;
  /** Makes `limit` take them by project and name instead, from after these keys. */
  page: { after: Keys | undefined } | undefined;
}

/** Undefined while some window is not true of today, as for a few seconds after midnight. */
async function readWindows(tx: Tx, { facet, columns, days, today, project, limit }: Request) {
  const stale = sql`("staleFrom" <= ${dayNumber(today)} OR "trueFrom" > ${dayNumber(today)})`;
  const inRange = (name: string) => quoted(`${name}${days}`);
  const where = allOf(
    sql`facet = ${facet}`,
    // Selects the partial index. Tasks are most of the table, which is quickest to read through.
    facet !== "task" && sql`facet <> 'task'`,
    project && sql`project = ${project}`,
    sql`(${inRange("attempts")} > 0 OR ${stale})`,
  );
  const isRowPerGroup = columns.length === 2;
  const rows = await tx.$queryRaw<(Sum & { isStale: boolean | bigint })[]>`
    SELECT ${join(columns.map(quoted))}, ${inRange("attempts")} AS attempts, ${inRange("unpriced")} AS unpriced,
      ${inRange("costNanos")} AS "costNanos", ${stale} AS "isStale"
    FROM "SpendWindow" WHERE ${where} ORDER BY "isStale" DESC, "costNanos" DESC
    ${limit && isRowPerGroup ? sql`LIMIT ${limit}` : empty}`;
  return rows[0]?.isStale ? undefined : rows;
}

async function sumRollups(tx: Tx, { facet, columns, days, lastDay, project, among, limit, page }: Request) {
  const narrowing = columns
    .filter((column) => among?.[0]?.[column] !== undefined)
    .map((column) => ({ [column]: { in: [...new Set(among?.map((keys) => keys[column]))] } }));
  const after = page?.after;
  const later = after && {
    project: { gte: after.project },
    OR: [{ project: { gt: after.project } }, { name: { gt: after.name } }],
  };
  const groups = await tx.spendRollup.groupBy({
    by: columns,
    where: {
      facet,
      project,
      day: days === 1 ? lastDay : { gte: addDays(lastDay, 1 - days), lte: lastDay },
      AND: later ? [later] : narrowing,
    },
    _sum: { attempts: true, unpriced: true, costNanos: true },
    orderBy: page ? [{ project: "asc" }, { name: "asc" }] : { _sum: { costNanos: "desc" } },
    take: limit,
  });
  return groups.map((group) => Object.assign(group, orZero(group._sum)));
}

/** Spend by these columns. Several of the sums may have the same keys. */
export async function readSpendSums(tx: Tx, request: Request): Promise<Sum[]> {
  const { columns, days, lastDay, today } = request;
  const hasWindows =
    lastDay === today &&
    SPEND_RANGES.some((range) => range === days) &&
    columns.every((column) => column === "project" || column === "name");
  return (hasWindows && (await readWindows(tx, request))) || sumRollups(tx, request);
}
