import { Problem } from "@/common/errors";
import { bulkInsertSql } from "@/server/db/bulk";
import type { DatabaseLocation } from "@/server/db/database";
import { CREATE_MIGRATION_TABLE, migrationScript, refuseNewer } from "@/server/db/migrations";
import { BEGIN_MIGRATING } from "@/server/db/postgresql-client";
import { claimSqlite } from "@/server/db/sqlite-files";
import { readTables } from "./catalogue";
import { clearUnused } from "./clear-unused";
import { readBackup } from "./read-backup";
import { openSession, type Session } from "./session";

/** A server that starts meanwhile is refused on SQLite, and waits on PostgreSQL. */
const BEGIN = { sqlite: "PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE", postgresql: BEGIN_MIGRATING };

async function fill(session: Session, file: string, migrations: string[]): Promise<void> {
  const { dialect } = session;
  await session.run(BEGIN[dialect]);
  await clearUnused(session);
  await session.run(`${CREATE_MIGRATION_TABLE}; ${migrationScript(dialect, migrations)}`);
  const tables = await readTables(session, migrations);
  await readBackup(file, ({ table, columns: names, json }) => {
    // Only names that the database itself gave go into a statement.
    const known = tables.find(({ name }) => name === table)?.columns ?? [];
    const columns = names.flatMap((name) => known.find((column) => column.name === name) ?? []);
    if (columns.length === 0 || columns.length !== names.length)
      throw new Problem(
        "invalid",
        `The backup's table ${table} does not match its version. Nothing was written.`,
      );
    return session.write({ sql: bulkInsertSql(dialect, table, columns), json });
  });
  await session.run("COMMIT");
}

/** In one transaction, and into the tables of the backup's own version: the server's next start upgrades them. */
export async function restoreBackup(
  location: DatabaseLocation,
  file: string,
  migrations: string[],
): Promise<void> {
  refuseNewer("backup", migrations);
  const release = location.dialect === "sqlite" ? await claimSqlite(location.file) : undefined;
  try {
    const session = await openSession(location);
    await fill(session, file, migrations).finally(session.close);
  } finally {
    release?.();
  }
}
