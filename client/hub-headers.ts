import { HubError } from "./hub-error";

/** Under `run` and `worker`, a command's only key is the one that it calls the gateway with. */
export function findKey({ LANEKEEPER_KEY, OPENAI_API_KEY }: NodeJS.ProcessEnv): string | undefined {
  return LANEKEEPER_KEY || (OPENAI_API_KEY?.startsWith("lk_") ? OPENAI_API_KEY : undefined);
}

/** The headers that say who is calling. */
export function hubHeaders(key: string | undefined, agent?: string): Record<string, string> {
  if (!key || !/^[!-~]+$/.test(key.trim()))
    throw new HubError(
      "unauthorized",
      'Set LANEKEEPER_KEY to a project or agent key. "lanekeeper key create" makes one.',
      401,
    );
  if (agent && /\p{Cc}/u.test(agent))
    throw new HubError("invalid", "An agent's name cannot hold line breaks or control characters.", 400);
  const headers: Record<string, string> = { authorization: `Bearer ${key.trim()}` };
  // Node sends a header as Latin-1, and the hub reads UTF-8.
  if (agent) headers["x-lanekeeper-agent"] = Buffer.from(agent).toString("latin1");
  return headers;
}
