import type { Prisma, PrismaClient } from "./generated/sqlite/client";

export type * as Row from "./generated/sqlite/client";
export type { Prisma };

export type Dialect = "sqlite" | "postgresql";

/** A server migrates, and has a SQLite database to itself. A visitor is a command that may run beside one. */
export type Opener = "server" | "visitor";

/** A transaction, or the plain client where a read needs none. Both dialects share the SQLite client's types. */
export type Tx = Prisma.TransactionClient;

/** A bulk statement and its one parameter. */
export interface Statement {
  sql: string;
  json: string;
  /** The transaction is rolled back when the statement writes fewer rows. */
  mustWrite?: number;
}

/** May read through `query`, inside the transaction, and returns the statements to run and commit. */
export type DirectWork = (
  query: (statement: Statement) => Promise<Record<string, unknown>[]>,
) => Promise<Statement[]>;

export interface Connection {
  prisma: PrismaClient;
  /** A transaction on the driver itself. False when a statement fell short of its `mustWrite`. */
  direct(work: DirectWork): Promise<boolean>;
  close(): Promise<void>;
}
