// One SQLite connection on a thread of its own: the driver is synchronous, and no query or fsync may stall a stream.
import { parentPort, workerData } from "node:worker_threads";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { isDriverAdapterError } from "@prisma/driver-adapter-utils";
import type BetterSqlite3 from "better-sqlite3";
import type { ThreadReply, ThreadRequest } from "./sqlite-thread";
import type { Statement } from "./types";

const factory = new PrismaBetterSqlite3({ url: workerData as string }, { timestampFormat: "unixepoch-ms" });
const adapter = await factory.connect();

const { client } = adapter as unknown as { client: BetterSqlite3.Database };
const prepared = new Map<string, BetterSqlite3.Statement>();

/** Bulk statements are few and long, so each is compiled once. */
function inTransaction(sql: string): BetterSqlite3.Statement {
  if (!client.inTransaction) client.exec("BEGIN IMMEDIATE");
  const statement = prepared.get(sql) ?? client.prepare(sql);
  prepared.set(sql, statement);
  return statement;
}

function commitDirect(statements: Statement[]): boolean {
  const isWhole = statements.every(
    ({ sql, json, mustWrite = 0 }) => inTransaction(sql).run(json).changes >= mustWrite,
  );
  if (client.inTransaction) client.exec(isWhole ? "COMMIT" : "ROLLBACK");
  return isWhole;
}

function run(request: ThreadRequest) {
  switch (request.method) {
    case "commitDirect":
      return commitDirect(request.statements);
    case "queryDirect":
      return request.statements.flatMap(({ sql, json }) => inTransaction(sql).all(json));
    case "executeScript":
      return adapter.executeScript(request.script);
    case "dispose":
      return adapter.dispose();
    default:
      return adapter[request.method](request.query);
  }
}

parentPort?.on("message", async ({ id, request }: { id: number; request: ThreadRequest }) => {
  let reply: ThreadReply;
  try {
    reply = { id, value: await run(request) };
  } catch (error) {
    const unknown = { kind: "sqlite", extendedCode: 1, message: String(error) } as const;
    reply = { id, error: isDriverAdapterError(error) ? error.cause : unknown };
  }
  parentPort?.postMessage(reply);
});
