import type { Prisma, PrismaClient } from "./generated/sqlite/client";

export type * as Row from "./generated/sqlite/client";
export type { Prisma };

export type Dialect = "sqlite" | "postgresql";

/** A transaction, or the plain client where a read needs none. Both dialects share the SQLite client's types. */
export type Tx = Prisma.TransactionClient;

export interface Connection {
  prisma: PrismaClient;
  close(): Promise<void>;
}
