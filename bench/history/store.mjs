import { hash } from "node:crypto";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import pg from "pg";

/** The database without the product in between, set up for loading. `time` turns milliseconds into a time column. */
export async function openStore({ data, url }) {
  if (!url) {
    const db = new Sqlite(join(data, "lanekeeper.db"));
    db.exec(
      "PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; PRAGMA temp_store = MEMORY; PRAGMA threads = 2",
    );
    db.function("hash_of", (text) => hash("sha256", text, "buffer").readBigInt64BE());
    return {
      run: async (sql) => db.exec(sql),
      all: async (sql) => db.prepare(sql).all(),
      time: (ms) => ms,
      hashOf: (text) => `hash_of(${text})`,
      before: "PRAGMA journal_mode = DELETE",
      indexes: "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL",
      after: "PRAGMA journal_mode = WAL",
      close: async () => db.close(),
    };
  }
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`SET synchronous_commit = off; SET jit = off; SET work_mem = '512MB';
    SET maintenance_work_mem = '1GB'; SET temp_buffers = '256MB'`);
  return {
    run: (sql) => client.query(sql),
    all: async (sql) => (await client.query(sql)).rows,
    time: (ms) => `(timestamp 'epoch' + (${ms}) * interval '1 millisecond')`,
    hashOf: (text) => `('x' || encode(sha256(convert_to(${text}, 'UTF8')), 'hex'))::bit(64)::bigint`,
    before: "",
    indexes: `SELECT indexname AS name, indexdef AS sql FROM pg_indexes
      WHERE schemaname = current_schema() AND indexname NOT LIKE '%pkey'`,
    // What autovacuum would have done by the time that a real history was this long.
    after: "VACUUM (ANALYZE)",
    close: () => client.end(),
  };
}
