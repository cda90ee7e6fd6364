import { Worker } from "node:worker_threads";
import type { Logger } from "pino";
import { packagePath } from "@/common/package-root";
import { MAX_SCHEMA_CHARS } from "@/server/gateway/limits";

/** However many slow schemas are ahead of it, an answer waits no longer than this. */
const MAX_WAIT_MS = 10_000;

export interface SchemaJob {
  id: number;
  schema: string;
  texts: string[];
  deadlineAt: number;
}

export interface SchemaVerdict {
  id: number;
  isFaulty: boolean;
}

/** Runs clients' schemas on a thread of their own, started on first use, so that none can hold up a stream. */
export class SchemaChecker {
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, (isFaulty: boolean) => void>();
  private nextId = 0;

  constructor(private readonly log: Logger) {}

  /** False too when the schema cannot be applied: our own limits are no reason to pay for another model. */
  async findsFault(schema: string, texts: string[]): Promise<boolean> {
    if (schema.length > MAX_SCHEMA_CHARS) return false;
    const job: SchemaJob = { id: this.nextId++, schema, texts, deadlineAt: Date.now() + MAX_WAIT_MS };
    this.worker ??= this.start();
    this.worker.postMessage(job);
    let timer: NodeJS.Timeout | undefined;
    const isFaulty = await new Promise<boolean>((resolve) => {
      this.waiting.set(job.id, resolve);
      timer = setTimeout(resolve, MAX_WAIT_MS, false);
    });
    clearTimeout(timer);
    this.waiting.delete(job.id);
    return isFaulty;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }

  private start(): Worker {
    const options = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 1024 } };
    return new Worker(packagePath("dist", "schema-worker.js"), options)
      .on("message", ({ id, isFaulty }: SchemaVerdict) => this.waiting.get(id)?.(isFaulty))
      .on("error", (err) => this.log.error({ err }, "the thread that checks schemas failed"))
      .on("exit", () => {
        this.worker = undefined;
        for (const resolve of this.waiting.values()) resolve(false);
      });
  }
}
