import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { Problem } from "@/common/errors";
import { PrismaClient } from "./generated/postgresql/client";
import { CREATE_MIGRATION_TABLE, dueMigrations, SELECT_MIGRATIONS } from "./migrations";
import type { Connection } from "./types";

/** Any number will do, as long as every replica takes the same one. */
const MIGRATION_LOCK = 4700;
const CONNECT_TIMEOUT_MS = 5000;

/** Migrates, and returns the name of the schema that holds the tables. */
async function migrate(connectionString: string): Promise<string | undefined> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new Problem("unavailable", `Cannot connect to PostgreSQL: ${error.message || error.code}`);
  });
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}); ${CREATE_MIGRATION_TABLE}`);
    const applied = (await client.query<{ name: string }>(SELECT_MIGRATIONS)).rows.map((row) => row.name);
    await client.query(`${dueMigrations("postgresql", applied)} COMMIT`);
    return (await client.query<{ name: string }>("SELECT current_schema() AS name")).rows[0]?.name;
  } finally {
    await client.end();
  }
}

export async function connectPostgresql(connectionString: string): Promise<Connection> {
  const schema = await migrate(connectionString);
  const pool = {
    connectionString,
    max: 20,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: 30_000,
    // A replica that is cut off in the middle of a transaction must not keep its locks from the others.
    idle_in_transaction_session_timeout: 10_000,
  };
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool, { schema }) });
  return { prisma: prisma as unknown as Connection["prisma"], close: () => prisma.$disconnect() };
}
