import { pipeline, Readable } from "node:stream";
import { constants, createGzip } from "node:zlib";
import { Problem } from "@/common/errors";
import type { DatabaseLocation } from "@/server/db/database";
import { refuseNewer } from "@/server/db/migrations";
import type { Dialect } from "@/server/db/types";
import { readMigrations, readTables, type Table } from "./catalogue";
import { FORMAT, type Head, type Mark } from "./format";
import { openSession } from "./session";

/** Every read sees the same moment, and no writer waits. */
const BEGIN_SNAPSHOT = { sqlite: "BEGIN", postgresql: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" };

/** Times are milliseconds since the epoch. Numbers that JSON could round are text. */
function portable(dialect: Dialect, { name, type }: Table["columns"][number]): string {
  const column = `"${name}"`;
  if (type === "bigint") return `CAST(${column} AS TEXT)`;
  if (type === "boolean") return `CAST(${column} AS INTEGER)`;
  if (type === "float") return dialect === "sqlite" ? `nullif(quote(${column}), 'NULL')` : `${column}::text`;
  if (type === "time" && dialect === "postgresql") return `(extract(epoch FROM ${column}) * 1000)::bigint`;
  return column;
}

const line = (value: Head | Mark) => `${JSON.stringify(value)}\n`;

async function* readStore(location: DatabaseLocation, now: Date): AsyncGenerator<string> {
  const session = await openSession(location);
  try {
    await session.run(BEGIN_SNAPSHOT[session.dialect]);
    const migrations = await readMigrations(session);
    if (migrations.length === 0) throw new Problem("not_found", "No Lanekeeper has run on this database.");
    refuseNewer("database", migrations);
    yield line({ format: FORMAT, takenAt: now.toISOString(), migrations });
    let rows = 0;
    for (const { name, columns } of await readTables(session, migrations)) {
      yield line({ table: name, columns: columns.map((column) => column.name) });
      const expressions = columns.map((column) => portable(session.dialect, column));
      for await (const page of session.scan(name, expressions)) {
        rows += page.length;
        yield `${page.join("\n")}\n`;
      }
    }
    yield line({ endAfterRows: rows });
  } finally {
    await session.close();
  }
}

/** The bytes of a backup of the whole store, which may be in use. A failure is the stream's error. */
export function takeBackup(location: DatabaseLocation, now: Date): Readable {
  const lines = Readable.from(readStore(location, now), { objectMode: false });
  return pipeline(lines, createGzip({ level: constants.Z_BEST_SPEED }), () => {});
}
