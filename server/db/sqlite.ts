import { Problem } from "@/common/errors";
import { PrismaClient } from "./generated/sqlite/client";
import { CREATE_MIGRATION_TABLE, dueMigrations, SELECT_MIGRATIONS } from "./migrations";
import { ADAPTER_INFO, isolatingAdapter } from "./sqlite-adapter";
import { SqliteThread } from "./sqlite-thread";
import type { Connection } from "./types";

async function migrate(writer: SqliteThread): Promise<void> {
  await writer.executeScript(
    `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${CREATE_MIGRATION_TABLE}`,
  );
  const { rows } = await writer.queryRaw({ sql: SELECT_MIGRATIONS, args: [], argTypes: [] });
  const script = dueMigrations("sqlite", rows.flat().map(String));
  // A migration that rebuilds a table would set off its cascades, and the switch has no effect in a transaction.
  if (script)
    await writer.executeScript(
      `PRAGMA foreign_keys = OFF; BEGIN; ${script} COMMIT; PRAGMA foreign_keys = ON`,
    );
}

function explain(error: NodeJS.ErrnoException, file: string): Problem {
  if (error instanceof Problem) return error;
  const cause = /MODULE_NOT_FOUND|DLOPEN|bindings file/.test(`${error.code} ${error.message}`)
    ? "its driver, better-sqlite3, is not installed. On Node 20 it is compiled, which needs Python, make and a C++ compiler; on Node 22 and later it comes ready"
    : error.message;
  return new Problem("unavailable", `Cannot open the SQLite database ${file}: ${cause}.`);
}

export async function connectSqlite(file: string): Promise<Connection> {
  const [writer, reader] = [new SqliteThread(file), new SqliteThread(file)];
  const adapter = isolatingAdapter(writer, reader);
  try {
    await migrate(writer);
    await reader.executeScript("PRAGMA query_only = ON");
  } catch (error) {
    await Promise.allSettled([reader.close(), writer.close()]);
    throw explain(error as Error, file);
  }
  const prisma = new PrismaClient({ adapter: { ...ADAPTER_INFO, connect: async () => adapter } });
  await prisma.$connect();
  return { prisma, direct: adapter.direct, close: () => prisma.$disconnect() };
}
