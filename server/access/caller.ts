import type { IncomingHttpHeaders } from "node:http";
import { Problem } from "@/common/errors";
import type { Grant, KeyCache } from "./key-cache";
import { bearerToken } from "./tokens";

/** The agent behind a gateway or hub request. */
export interface Caller {
  grant: Grant;
  project: string;
  /** Null when the holder of a project key gives no name. */
  agent: string | null;
}

function toCaller(keys: KeyCache, grant: Grant | undefined, headers: IncomingHttpHeaders): Caller {
  if (!grant)
    throw new Problem(
      "unauthorized",
      "This key is unknown or revoked. Use a Lanekeeper project or agent key.",
    );
  return {
    grant,
    project: grant.project,
    agent: grant.agent ?? keys.names.read(grant, headers["x-lanekeeper-agent"]),
  };
}

/** Throws, or rejects, unless the request carries a live key. An agent key's own name wins over the header. */
export function identifyCaller(keys: KeyCache, headers: IncomingHttpHeaders): Caller | Promise<Caller> {
  const token = bearerToken(headers.authorization) || headers["x-api-key"];
  if (!token)
    throw new Problem("unauthorized", "Send a Lanekeeper key in Authorization: Bearer or x-api-key.");
  const found = keys.find(String(token));
  return found instanceof Promise
    ? found.then((grant) => toCaller(keys, grant, headers))
    : toCaller(keys, found, headers);
}

/** Whom the hub and holds take a caller for. One that gives no name is known by its key, such as `key-3fa9c1`. */
export function agentNameOf({ agent, grant }: Caller): string {
  return agent ?? `key-${grant.prefix.slice(-6)}`;
}
