import type { DatabaseLocation } from "@/server/db/database";
import { connectClient } from "@/server/db/postgresql-client";
import { SqliteThread } from "@/server/db/sqlite-thread";
import type { Dialect, Statement } from "@/server/db/types";

const PAGE_ROWS = 200;

/** One connection that goes around Prisma, so that it can serve any version's tables. Closing it rolls back. */
export interface Session {
  dialect: Dialect;
  run(script: string): Promise<unknown>;
  write(statement: Statement): Promise<unknown>;
  /** Every column that is selected must be text. */
  read(sql: string): Promise<string[][]>;
  /** Each row of a table as a JSON array of these expressions, a page at a time. Only inside a transaction. */
  scan(table: string, expressions: string[]): AsyncIterable<string[]>;
  close(): Promise<void>;
}

function sqliteSession(file: string): Session {
  const thread = new SqliteThread(file);
  const read = async (sql: string) =>
    (await thread.queryRaw({ sql, args: [], argTypes: [] })).rows as string[][];
  return {
    dialect: "sqlite",
    run: thread.executeScript,
    write: ({ sql, json }) =>
      thread.executeRaw({ sql, args: [json], argTypes: [{ scalarType: "string", arity: "scalar" }] }),
    read,
    async *scan(table, expressions) {
      for (let after: string | undefined = "-1"; after; ) {
        const rows = await read(`SELECT CAST(rowid AS TEXT), json_array(${expressions}) FROM "${table}"
          WHERE rowid > ${after} ORDER BY rowid LIMIT ${PAGE_ROWS}`);
        if (rows.length > 0) yield rows.map(([, json]) => String(json));
        after = rows.at(-1)?.[0];
      }
    },
    close: () => thread.close(),
  };
}

async function postgresqlSession(url: string): Promise<Session> {
  const client = await connectClient(url);
  const read = async (text: string) => (await client.query<string[]>({ text, rowMode: "array" })).rows;
  return {
    dialect: "postgresql",
    run: (script) => client.query(script),
    write: ({ sql, json }) => client.query(sql, [json]),
    read,
    async *scan(table, expressions) {
      await client.query(
        `DECLARE scan CURSOR FOR SELECT json_build_array(${expressions})::text FROM "${table}"`,
      );
      for (;;) {
        const rows = await read(`FETCH ${PAGE_ROWS} FROM scan`);
        if (rows.length === 0) break;
        yield rows.flat();
      }
      await client.query("CLOSE scan");
    },
    close: () => client.end(),
  };
}

export async function openSession(location: DatabaseLocation): Promise<Session> {
  return location.dialect === "sqlite" ? sqliteSession(location.file) : postgresqlSession(location.url);
}
