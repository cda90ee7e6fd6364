import { startPostgresql } from "../../scripts/postgresql.mjs";

/** A PostgreSQL server with durable commits, and the settings that point Lanekeeper at it. */
export async function benchPostgresql() {
  const server = await startPostgresql({ fsync: true });
  return { ...server, env: { LANEKEEPER_DATABASE_URL: server.url, LANEKEEPER_SECRET: "s".repeat(32) } };
}
