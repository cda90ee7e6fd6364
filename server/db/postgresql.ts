import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "./generated/postgresql/client";
import { CREATE_MIGRATION_TABLE, dueMigrations, migrationScript, SELECT_MIGRATIONS } from "./migrations";
import { BEGIN_MIGRATING, CONNECT_TIMEOUT_MS, connectClient } from "./postgresql-client";
import type { Connection, DirectWork, Opener } from "./types";

/** Migrates, and returns the name of the schema that holds the tables. */
async function migrate(connectionString: string, opener: Opener): Promise<string | undefined> {
  const client = await connectClient(connectionString);
  try {
    await client.query(`${BEGIN_MIGRATING}; ${CREATE_MIGRATION_TABLE}`);
    const applied = (await client.query<{ name: string }>(SELECT_MIGRATIONS)).rows.map((row) => row.name);
    await client.query(`${migrationScript("postgresql", dueMigrations(applied, opener))} COMMIT`);
    return (await client.query<{ name: string }>("SELECT current_schema() AS name")).rows[0]?.name;
  } finally {
    await client.end();
  }
}

async function direct(pool: pg.Pool, work: DirectWork): Promise<boolean> {
  const client = await pool.connect();
  // A connection that drops also fails its next query, which is where the error is handled.
  const ignore = () => {};
  client.on("error", ignore);
  let isClean = false;
  try {
    await client.query("BEGIN");
    let isWhole = true;
    for (const { sql, json, mustWrite = 0 } of await work(
      async ({ sql, json }) => (await client.query(sql, [json])).rows,
    ))
      isWhole &&= ((await client.query(sql, [json])).rowCount ?? 0) >= mustWrite;
    await client.query(isWhole ? "COMMIT" : "ROLLBACK");
    isClean = true;
    return isWhole;
  } finally {
    // Closing a connection rolls back whatever it was in the middle of.
    client.release(!isClean);
    if (isClean) client.off("error", ignore);
  }
}

export async function connectPostgresql(connectionString: string, opener: Opener): Promise<Connection> {
  const schema = await migrate(connectionString, opener);
  const pool = new pg.Pool({
    connectionString,
    max: 20,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: 30_000,
    // A replica that is cut off in the middle of a transaction must not keep its locks from the others.
    idle_in_transaction_session_timeout: 10_000,
    // On large tables the planner's estimates set off a compiler that takes longer than any of these queries.
    // In the default 4 MB, a month's spend by task is sorted on disk.
    onConnect: (client) => client.query("SET jit = off; SET work_mem = '16MB'"),
  });
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool, { schema, disposeExternalPool: true }) });
  // This also has the adapter listen for errors on the pool's idle connections.
  await prisma.$connect();
  return {
    direct: (work) => direct(pool, work),
    prisma: prisma as unknown as Connection["prisma"],
    close: () => prisma.$disconnect(),
  };
}
