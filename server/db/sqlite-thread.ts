import { Worker } from "node:worker_threads";
import { DriverAdapterError, type SqlQuery, type SqlResultSet } from "@prisma/driver-adapter-utils";
import { packagePath } from "@/common/package-root";
import type { Statement } from "./types";

export type ThreadRequest =
  | { method: "queryRaw" | "executeRaw"; query: SqlQuery }
  | { method: "executeScript"; script: string }
  | { method: "queryDirect" | "commitDirect"; statements: Statement[] }
  | { method: "dispose" };

export interface ThreadReply {
  id: number;
  value?: unknown;
  error?: DriverAdapterError["cause"];
}

/** The main thread's end of `sqlite-worker.ts`. Requests run in the order in which they are made. */
export class SqliteThread {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private nextId = 0;
  private ended?: Error;

  constructor(file: string) {
    this.worker = new Worker(packagePath("dist", "sqlite-worker.js"), { workerData: file, execArgv: [] });
    this.worker.on("message", ({ id, value, error }: ThreadReply) => {
      const waiter = this.waiting.get(id);
      this.waiting.delete(id);
      if (error) waiter?.reject(new DriverAdapterError(error));
      else waiter?.resolve(value);
    });
    this.worker.on("error", (error) => this.end(error));
    this.worker.on("exit", () => this.end(new Error("The database is closed.")));
  }

  queryRaw = (query: SqlQuery) => this.send<SqlResultSet>({ method: "queryRaw", query });
  executeRaw = (query: SqlQuery) => this.send<number>({ method: "executeRaw", query });
  executeScript = (script: string) => this.send<void>({ method: "executeScript", script });
  /** These two begin a transaction unless one is open. */
  queryDirect = (statement: Statement) =>
    this.send<Record<string, unknown>[]>({ method: "queryDirect", statements: [statement] });
  commitDirect = (statements: Statement[]) => this.send<boolean>({ method: "commitDirect", statements });

  async close(): Promise<void> {
    if (!this.ended) await this.send({ method: "dispose" });
    await this.worker.terminate();
  }

  private send<T>(request: ThreadRequest): Promise<T> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise<unknown>((resolve, reject) => {
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject });
      this.worker.postMessage({ id, request });
    }) as Promise<T>;
  }

  private end(error: Error): void {
    this.ended ??= error;
    for (const waiter of this.waiting.values()) waiter.reject(this.ended);
    this.waiting.clear();
  }
}
