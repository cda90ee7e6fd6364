import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;

/** Resolves to the first truthy result of `attempt`, which may throw meanwhile. */
export async function until(what, attempt) {
  let cause;
  for (const endMs = Date.now() + PATIENCE_MS; Date.now() < endMs; await sleep(100)) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Waited in vain for ${what}.`, { cause });
}
