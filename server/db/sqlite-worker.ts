// One SQLite connection on a thread of its own: the driver is synchronous, and no query or fsync may stall a stream.
import { parentPort, workerData } from "node:worker_threads";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import { isDriverAdapterError } from "@prisma/driver-adapter-utils";
import type { ThreadReply, ThreadRequest } from "./sqlite-thread";

const factory = new PrismaBetterSqlite3({ url: workerData as string }, { timestampFormat: "unixepoch-ms" });
const adapter = await factory.connect();

function run(request: ThreadRequest) {
  if (request.method === "executeScript") return adapter.executeScript(request.script);
  if (request.method === "dispose") return adapter.dispose();
  return adapter[request.method](request.query);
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
