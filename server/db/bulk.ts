import type { Dialect, Statement } from "./types";

/** A `time` is given in milliseconds since the epoch. */
export type ColumnType = "text" | "int" | "bigint" | "float" | "boolean" | "time";

/**
 * What a new value does to the one that is stored. `latest` keeps the greater and `earliest` the lesser; they and `fill` ignore null.
 * `first` replaces nothing but null.
 */
export type Merge = "key" | "keep" | "replace" | "fill" | "first" | "add" | "latest" | "earliest";

/** A table that is written too often for Prisma's own inserts, which are about ten times slower. */
export interface BulkTable<Row> {
  name: string;
  /** A stored row that has a value in this column is left as it is, and not counted as written. */
  finalOnce?: keyof Row & string;
  columns: { [Column in keyof Row]-?: readonly [ColumnType, Merge] };
}

function readColumn(dialect: Dialect, type: ColumnType, index: number): string {
  const value = `(r.value ->> ${index})`;
  if (dialect === "sqlite") return value;
  return type === "time" ? `to_timestamp(${value}::bigint / 1000.0) AT TIME ZONE 'UTC'` : `${value}::${type}`;
}

function mergeColumn(table: string, column: string, merge: Merge): string[] {
  const [stored, given] = [`"${table}"."${column}"`, `excluded."${column}"`];
  if (merge === "replace") return [`"${column}" = ${given}`];
  if (merge === "fill") return [`"${column}" = COALESCE(${given}, ${stored})`];
  if (merge === "first") return [`"${column}" = COALESCE(${stored}, ${given})`];
  if (merge === "add") return [`"${column}" = ${stored} + ${given}`];
  if (merge === "latest" || merge === "earliest")
    return [
      `"${column}" = CASE WHEN ${stored} IS NULL OR ${given} ${merge === "latest" ? ">" : "<"} ${stored} THEN ${given} ELSE ${stored} END`,
    ];
  return [];
}

const JSON_ROWS = { sqlite: "jsonb_each(?)", postgresql: "jsonb_array_elements($1::jsonb)" };

/** Its one parameter is a JSON array of rows, each an array in the order of `columns`. */
export function bulkInsertSql(
  dialect: Dialect,
  table: string,
  columns: { name: string; type: ColumnType }[],
): string {
  return `INSERT INTO "${table}" (${columns.map(({ name }) => `"${name}"`).join(", ")})
    SELECT ${columns.map(({ type }, index) => readColumn(dialect, type, index)).join(", ")} FROM ${JSON_ROWS[dialect]} AS r`;
}

function upsertSql<Row>(dialect: Dialect, table: BulkTable<Row>): string {
  const names = Object.keys(table.columns) as (keyof Row & string)[];
  const quoted = (list: string[]) => list.map((name) => `"${name}"`).join(", ");
  const keys = names.filter((name) => table.columns[name][1] === "key");
  const updates = names.flatMap((name) => mergeColumn(table.name, name, table.columns[name][1]));
  // Replicas that lock rows in the same order cannot deadlock.
  const ending =
    dialect === "sqlite" ? "WHERE true" : `ORDER BY ${keys.map((key) => names.indexOf(key) + 1).join(", ")}`;
  const unlessFinal = table.finalOnce ? ` WHERE "${table.name}"."${table.finalOnce}" IS NULL` : "";
  const columns = names.map((name) => ({ name, type: table.columns[name][0] }));
  return `${bulkInsertSql(dialect, table.name, columns)} ${ending}
    ON CONFLICT (${quoted(keys)}) DO ${updates.length > 0 ? `UPDATE SET ${updates.join(", ")}${unlessFinal}` : "NOTHING"}`;
}

const UPSERT_SQL = { sqlite: new WeakMap<object, string>(), postgresql: new WeakMap<object, string>() };

/** The rows travel as a single JSON text. No two of them may share a key. */
export function bulkUpsert<Row>(dialect: Dialect, table: BulkTable<Row>, rows: readonly Row[]): Statement {
  const sql = UPSERT_SQL[dialect].get(table) ?? upsertSql(dialect, table);
  UPSERT_SQL[dialect].set(table, sql);
  const json = toJsonRows(Object.keys(table.columns) as (keyof Row)[], rows);
  return { sql, json, mustWrite: table.finalOnce && rows.length };
}

/** `sql` reads the rows as the table `given`. */
export function withGiven<Row>(
  dialect: Dialect,
  table: BulkTable<Row>,
  rows: readonly Row[],
  sql: string,
): Statement {
  const names = Object.keys(table.columns) as (keyof Row & string)[];
  const values = names.map(
    (name, index) => `${readColumn(dialect, table.columns[name][0], index)} AS "${name}"`,
  );
  // The limit tells the planner how few rows there are. It would guess a hundred, and scan the table for them.
  // As a power of two, it makes few enough statements to keep them all compiled.
  const limit = 2 ** Math.ceil(Math.log2(rows.length));
  return {
    sql: `WITH given AS (SELECT ${values.join(", ")} FROM ${JSON_ROWS[dialect]} AS r LIMIT ${limit}) ${sql}`,
    json: toJsonRows(names, rows),
  };
}

/** Like `bulkUpsert`, for some columns of rows that exist. */
export function bulkUpdate<Row>(dialect: Dialect, table: BulkTable<Row>, rows: readonly Row[]): Statement {
  const names = Object.keys(table.columns) as (keyof Row & string)[];
  const matches = names
    .filter((name) => table.columns[name][1] === "key")
    .map((name) => `"${table.name}"."${name}" = excluded."${name}"`);
  const sql = `UPDATE "${table.name}"
    SET ${names.flatMap((name) => mergeColumn(table.name, name, table.columns[name][1])).join(", ")}
    FROM given AS excluded WHERE ${matches.join(" AND ")}`;
  return withGiven(dialect, table, rows, sql);
}

function toJsonRows<Row>(names: (keyof Row)[], rows: readonly Row[]): string {
  const values = rows.map((row) =>
    names.map((name) => {
      const value = row[name];
      return typeof value === "bigint" ? value.toString() : value;
    }),
  );
  return JSON.stringify(values);
}
