import { renameSync, rmSync } from "node:fs";
import { Problem } from "@/common/errors";
import { PrismaClient } from "./generated/sqlite/client";
import { CREATE_MIGRATION_TABLE, dueMigrations, migrationScript, SELECT_MIGRATIONS } from "./migrations";
import { ADAPTER_INFO, isolatingAdapter } from "./sqlite-adapter";
import { claimSqlite, createPrivately } from "./sqlite-files";
import { SqliteThread } from "./sqlite-thread";
import type { Connection, Opener } from "./types";

/** A plain database file, so that the version before can run on it as it is. */
async function keepCopy(writer: SqliteThread, copy: string): Promise<void> {
  const partial = `${copy}.partial`;
  rmSync(partial, { force: true });
  createPrivately(partial);
  await writer.executeScript(`VACUUM INTO '${partial.replaceAll("'", "''")}'`).catch((error: Error) => {
    rmSync(partial);
    throw new Error(`it needs an upgrade, and the copy that comes first failed (${error.message})`);
  });
  renameSync(partial, copy);
}

async function migrate(writer: SqliteThread, file: string, opener: Opener): Promise<void> {
  await writer.executeScript(`PRAGMA synchronous = FULL; ${CREATE_MIGRATION_TABLE}`);
  const { rows } = await writer.queryRaw({ sql: SELECT_MIGRATIONS, args: [], argTypes: [] });
  const due = dueMigrations(rows.flat().map(String), opener);
  await writer.executeScript("PRAGMA journal_mode = WAL");
  if (due.length === 0) return;
  if (rows.length > 0) await keepCopy(writer, `${file}.before-${due[0]}`);
  // A migration that rebuilds a table would set off its cascades, and the switch has no effect in a transaction.
  await writer.executeScript(
    `PRAGMA foreign_keys = OFF; BEGIN; ${migrationScript("sqlite", due)} COMMIT; PRAGMA foreign_keys = ON`,
  );
}

function explain(error: NodeJS.ErrnoException, file: string): Problem {
  if (error instanceof Problem) return error;
  const cause = /MODULE_NOT_FOUND|DLOPEN|bindings file/.test(`${error.code} ${error.message}`)
    ? "its driver, better-sqlite3, is not installed. On Node 20 it is compiled, which needs Python, make and a C++ compiler; on Node 22 and later it comes ready"
    : error.message;
  return new Problem("unavailable", `Cannot open the SQLite database ${file}: ${cause}.`);
}

export async function connectSqlite(file: string, opener: Opener): Promise<Connection> {
  const fail = (error: Error) => Promise.reject(explain(error, file));
  const release = opener === "server" ? await claimSqlite(file).catch(fail) : () => {};
  const [writer, reader] = [new SqliteThread(file), new SqliteThread(file)];
  const adapter = isolatingAdapter(writer, reader);
  try {
    await migrate(writer, file, opener);
    // A bulk statement's undo log would spill to a file.
    await writer.executeScript("PRAGMA temp_store = MEMORY");
    await reader.executeScript("PRAGMA query_only = ON");
  } catch (error) {
    await Promise.allSettled([reader.close(), writer.close()]);
    release();
    return fail(error as Error);
  }
  const prisma = new PrismaClient({ adapter: { ...ADAPTER_INFO, connect: async () => adapter } });
  await prisma.$connect();
  return { prisma, direct: adapter.direct, close: () => prisma.$disconnect().finally(release) };
}
