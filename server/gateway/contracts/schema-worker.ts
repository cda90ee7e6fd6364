import { createContext, Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import type { ValidateFunction } from "ajv";
import { LRUCache } from "lru-cache";
import { compileSchema } from "./compile-schema";
import type { SchemaJob, SchemaVerdict } from "./schema-checker";

/** A few nested references can make a check take years. */
const MAX_WORK_MS = 1000;
/** The cause may have been one answer, or a busy machine, so the schema gets another chance. */
const SET_ASIDE_MS = 60_000;

const validators = new LRUCache<string, ValidateFunction | false>({
  max: 500,
  maxSize: 2 ** 22,
  sizeCalculation: (_, schema) => schema.length,
});

// A script's timeout is the only thing that can interrupt synchronous code.
const context = createContext();
const doWork = new Script("work()");

function findsFault({ schema, texts }: SchemaJob): boolean {
  const validate = validators.get(schema) ?? compileSchema(JSON.parse(schema));
  if (!validate) return false;
  validators.set(schema, validate);
  return texts.some((text) => !validate(JSON.parse(text)));
}

parentPort?.on("message", (job: SchemaJob) => {
  if (Date.now() > job.deadlineAt) return;
  const verdict: SchemaVerdict = { id: job.id, isFaulty: false };
  try {
    context.work = () => findsFault(job);
    verdict.isFaulty = doWork.runInContext(context, { timeout: MAX_WORK_MS });
  } catch {
    validators.set(job.schema, false, { ttl: SET_ASIDE_MS });
  }
  context.work = undefined;
  parentPort?.postMessage(verdict);
});
