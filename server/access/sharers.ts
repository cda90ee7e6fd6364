import type { Caller } from "./caller";
import type { Grant } from "./key-cache";

/** The key that a grant comes from: a lease and a run count as the key that made them. */
export function keyOf({ project, prefix }: Grant): string {
  return `${prefix}\n${project}`;
}

/** Whom a caller counts as wherever something is shared out. An agent chooses its name, but not its key. */
export function sharersOf({ grant, agent }: Caller): { key: string; agent: string } {
  const key = keyOf(grant);
  return { key, agent: `${key}\n${agent ?? ""}` };
}
