import { addDays } from "@/common/ranges";
import { allOf, empty, quoted, type Sql, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";

export type Column = "day" | "project" | "name" | "lane";
export type Keys = Partial<Pick<Row.SpendRollup, Column | "spenderId">>;
type Amount = "attempts" | "unpriced" | "costNanos";
/** Each driver gives a sum in a type of its own. */
type Sum = Keys & Record<Amount, number | bigint | null>;

interface Request {
  facet: Row.SpendRollup["facet"];
  columns: Column[];
  days: number;
  lastDay: string;
  project: string | undefined;
  /** Narrows the reading to these, from an earlier one. */
  among: Keys[] | undefined;
  /** At least so many of the dearest. */
  limit: number | undefined;
  /** Makes `limit` take them by project and name instead, from after these keys. */
  page: { after: Keys | undefined } | undefined;
}

/** What each spender had spent by the range's end, less what it had at its start: at most two rollups, however long. */
function subtractTotals(tx: Tx, { facet, columns, days, lastDay, project, limit }: Request) {
  const firstDay = addDays(lastDay, 1 - days);
  const before = (amount: Amount, day: Sql) =>
    sql`(SELECT ${quoted(`${amount}Before`)} FROM "SpendRollup" WHERE "spenderId" = s.id AND ${day} ORDER BY day LIMIT 1)`;
  // Null for a spender that has no day in the range.
  const inRange = (amount: Amount) => sql`
    CASE WHEN "lastDay" <= ${lastDay} THEN ${quoted(amount)} ELSE ${before(amount, sql`day > ${lastDay}`)} END -
    CASE WHEN "firstDay" >= ${firstDay} THEN 0 ELSE ${before(amount, sql`day BETWEEN ${firstDay} AND ${lastDay}`)} END`;
  const where = allOf(
    sql`facet = ${facet} AND "lastDay" >= ${firstDay} AND "firstDay" <= ${lastDay}`,
    project && sql`project = ${project}`,
  );
  const isRowPerGroup = columns.length === 2;
  return tx.$queryRaw<Sum[]>`
    SELECT s.id AS "spenderId", project, name, ${inRange("attempts")} AS attempts, ${inRange("unpriced")} AS unpriced,
      cost AS "costNanos"
    FROM (SELECT id, ${inRange("costNanos")} AS cost FROM "Spender" s WHERE ${where}
      ORDER BY cost DESC NULLS LAST, id ${limit && isRowPerGroup ? sql`LIMIT ${limit}` : empty}) AS dearest
    JOIN "Spender" s ON s.id = dearest.id`;
}

/** Agents and tasks are looked up. A project may have thousands of models, but their rollups are few enough to scan. */
function rollupsOf({ facet, columns, among }: Request) {
  const anyOf = (column: keyof Keys) => ({
    [column]: { in: [...new Set(among?.map((keys) => keys[column]))] },
  });
  if (!among) return [{ facet }];
  return facet === "model"
    ? [{ facet }, ...columns.filter((column) => column !== "day").map(anyOf)]
    : [anyOf("spenderId")];
}

async function sumRollups(tx: Tx, request: Request) {
  const { columns, days, lastDay, project, limit, page } = request;
  const after = page?.after;
  const later = after && {
    project: { gte: after.project },
    OR: [{ project: { gt: after.project } }, { name: { gt: after.name } }],
  };
  const groups = await tx.spendRollup.groupBy({
    by: columns,
    where: {
      project,
      day: days === 1 ? lastDay : { gte: addDays(lastDay, 1 - days), lte: lastDay },
      AND: [...rollupsOf(request), later ?? {}],
    },
    _sum: { attempts: true, unpriced: true, costNanos: true },
    orderBy: page ? [{ project: "asc" }, { name: "asc" }] : { _sum: { costNanos: "desc" } },
    take: limit,
  });
  return groups.map((group) => Object.assign(group, group._sum));
}

/** Spend by these columns. Several of the sums may have the same keys. */
export async function readSpendSums(tx: Tx, request: Request): Promise<Sum[]> {
  const isBySpender = request.columns.every((column) => column === "project" || column === "name");
  if (request.page || !isBySpender) return sumRollups(tx, request);
  return (await subtractTotals(tx, request)).filter(({ attempts }) => attempts);
}
