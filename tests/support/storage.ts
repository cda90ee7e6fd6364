import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { describe, inject, onTestFinished } from "vitest";
import { findStorage } from "@/server/config";

/** Runs a suite once on each database. */
export function onBothDatabases(title, suite) {
  describe(`${title} (sqlite)`, () => suite("sqlite"));
  onPostgresql(title, () => suite("postgresql"));
}

export function onPostgresql(title, suite) {
  describe.skipIf(!inject("postgresUrl"))(`${title} (postgresql)`, suite);
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lanekeeper-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function administer(sql) {
  const client = new pg.Client(inject("postgresUrl"));
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An empty store that lasts for this test: a data folder and the environment that selects the database. */
export async function emptyStorage(dialect) {
  const data = scratchFolder();
  if (dialect === "sqlite") return { data, env: {} };
  const schema = `test_${randomBytes(8).toString("hex")}`;
  await administer(`CREATE SCHEMA ${schema}`);
  onTestFinished(() => administer(`DROP SCHEMA ${schema} CASCADE`));
  const url = `${inject("postgresUrl")}?options=-c%20search_path%3D${schema}`;
  return { data, env: { LANEKEEPER_DATABASE_URL: url, LANEKEEPER_SECRET: "s".repeat(32) } };
}

/** The same, as the location that `Database.open` takes. */
export async function emptyDatabase(dialect) {
  const { data, env } = await emptyStorage(dialect);
  return findStorage(data, env).database;
}
