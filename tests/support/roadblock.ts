import pg from "pg";
import { expect, onTestFinished } from "vitest";

const WAITING_BEHIND = `WITH RECURSIVE behind(pid) AS (
    SELECT pg_backend_pid()
    UNION SELECT a.pid FROM pg_stat_activity a JOIN behind ON behind.pid = ANY(pg_blocking_pids(a.pid)))
  SELECT query FROM pg_stat_activity JOIN behind USING (pid) WHERE pid <> pg_backend_pid()`;

/** Takes a lock in a server's PostgreSQL database, so that a test can stop transactions halfway and order them. */
export async function roadblock({ storage }, lockingSql) {
  const client = new pg.Client(storage.env.LANEKEEPER_DATABASE_URL);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; ${lockingSql}`);
  async function waiting() {
    await client.query("SELECT pg_stat_clear_snapshot()");
    return (await client.query(WAITING_BEHIND)).rows.map(({ query }) => query);
  }
  return {
    /** Resolves once a statement that holds this text is waiting for the lock, or behind one that is. */
    stopped: (text) => expect.poll(waiting).toContainEqual(expect.stringContaining(text)),
    lift: () => client.query("COMMIT"),
  };
}
