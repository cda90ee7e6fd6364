import { empty, join, raw, type Sql, sqltag as sql } from "@prisma/client/runtime/client";
import type { Clock } from "@/common/clock";
import type { Dialect, Prisma, Tx } from "./types";

export { empty, join, type Sql, sql };

/** Rows to delete, oldest first by a column that leads the index that finds them. */
export interface Prunable {
  table: Prisma.ModelName;
  by: string;
  where: Sql;
}

/** The few pieces of raw SQL that the two dialects spell differently. */
export interface SqlDialect {
  /** Ends a SELECT whose rows must stay as read until the transaction ends. */
  forUpdate: Sql;
  /** The same, passing over rows that another transaction has locked. */
  skipLocked: Sql;
  /** Follows a text column. The list is one parameter, however long. */
  isAnyOf(values: readonly string[]): Sql;
  /** A time column, in milliseconds since the epoch. */
  epochMs(column: Sql): Sql;
  /** The database's time, which all replicas share. It moves along when a test moves `clock`. */
  now(clock: Clock): Sql;
  /** Deletes up to `limit` of the rows, passing over those that are locked. */
  deleteSome(rows: Prunable, limit: number): Sql;
  /** Until the transaction ends. A change to policy takes it alone; what must not pass such a change shares it. */
  lockPolicy(tx: Tx, mode: "exclusive" | "shared"): Promise<unknown>;
}

export const quoted = (name: string) => raw(`"${name}"`);

function fromOldest({ table, by, where }: Prunable, limit: number): Sql {
  return sql`FROM ${quoted(table)} WHERE ${where} ORDER BY ${quoted(by)} LIMIT ${limit}`;
}

/** A transaction is SQLite's only writer, and its clock is this process's. */
const SQLITE: SqlDialect = {
  forUpdate: empty,
  skipLocked: empty,
  isAnyOf: (values) => sql`IN (SELECT value FROM json_each(${JSON.stringify(values)}))`,
  epochMs: (column) => column,
  now: (clock) => sql`${new Date(clock.now())}`,
  deleteSome: (rows, limit) =>
    sql`DELETE FROM ${quoted(rows.table)} WHERE rowid IN (SELECT rowid ${fromOldest(rows, limit)})`,
  lockPolicy: async () => {},
};

const POSTGRESQL: SqlDialect = {
  forUpdate: sql`FOR UPDATE`,
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,
  isAnyOf: (values) => sql`= ANY(${values}::text[])`,
  epochMs: (column) => sql`(date_part('epoch', ${column}) * 1000)::bigint`,
  now: (clock) =>
    sql`((statement_timestamp() AT TIME ZONE 'UTC') + ${clock.now() - Date.now()}::float8 * interval '1 millisecond')`,
  deleteSome: (rows, limit) => sql`DELETE FROM ${quoted(rows.table)}
    WHERE ctid = ANY(ARRAY(SELECT ctid ${fromOldest(rows, limit)} FOR UPDATE SKIP LOCKED))`,
  // Advisory locks are granted in order. Sharers of a row lock could overtake a waiting hold for ever.
  lockPolicy: (tx, mode) =>
    mode === "shared"
      ? tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(4700, hashtext(current_schema()))`
      : tx.$executeRaw`SELECT pg_advisory_xact_lock(4700, hashtext(current_schema()))`,
};

export const SQL_DIALECTS: Record<Dialect, SqlDialect> = { sqlite: SQLITE, postgresql: POSTGRESQL };

/** Whether a column holds a text, whatever the letter case. */
export function contains(column: Sql, text: string): Sql {
  return sql`lower(${column}) LIKE lower(${`%${text.replace(/[!%_]/g, "!$&")}%`}) ESCAPE '!'`;
}

/** The conditions that are given, as one. */
export function allOf(...conditions: (Sql | false | "" | null | undefined)[]): Sql {
  return join([sql`true`, ...conditions.filter(Boolean)], " AND ");
}
