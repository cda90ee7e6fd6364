import pg from "pg";
import { Problem } from "@/common/errors";

export const CONNECT_TIMEOUT_MS = 5000;

/** Replicas that start together take turns. Any number will do, as long as they all take the same one. */
export const BEGIN_MIGRATING = "BEGIN; SELECT pg_advisory_xact_lock(4700)";

/** A connection outside the pool, with no limit on how long a statement may take. */
export async function connectClient(connectionString: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    throw new Problem("unavailable", `Cannot connect to PostgreSQL: ${error.message || error.code}`);
  });
  // A connection that drops also fails its next query, which is where the error is handled.
  return client.on("error", () => {});
}
