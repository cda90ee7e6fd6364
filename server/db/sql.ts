import { empty, join, type Sql, sqltag as sql } from "@prisma/client/runtime/client";
import type { Clock } from "@/common/clock";
import type { Dialect, Tx } from "./types";

export { empty, join, type Sql, sql };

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
  /** Until the transaction ends. A change to policy takes it alone; what must not pass such a change shares it. */
  lockPolicy(tx: Tx, mode: "exclusive" | "shared"): Promise<unknown>;
}

/** A transaction is SQLite's only writer, and its clock is this process's. */
const SQLITE: SqlDialect = {
  forUpdate: empty,
  skipLocked: empty,
  isAnyOf: (values) => sql`IN (SELECT value FROM json_each(${JSON.stringify(values)}))`,
  epochMs: (column) => column,
  now: (clock) => sql`${new Date(clock.now())}`,
  lockPolicy: async () => {},
};

const POSTGRESQL: SqlDialect = {
  forUpdate: sql`FOR UPDATE`,
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,
  isAnyOf: (values) => sql`= ANY(${values}::text[])`,
  epochMs: (column) => sql`(date_part('epoch', ${column}) * 1000)::bigint`,
  now: (clock) =>
    sql`((statement_timestamp() AT TIME ZONE 'UTC') + ${clock.now() - Date.now()}::float8 * interval '1 millisecond')`,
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
