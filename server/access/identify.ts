import type { IncomingHttpHeaders } from "node:http";
import type { Actor } from "./actor";
import type { Core } from "./core";
import { bearerToken, hashToken } from "./tokens";

const HEADLESS_OWNER: Actor = { id: "owner-token", name: "Owner token", email: null, role: "owner" };

/** The person behind a request, if any. */
export async function identify(core: Core, headers: IncomingHttpHeaders): Promise<Actor | undefined> {
  const token = bearerToken(headers.authorization);
  const { ownerToken } = core.config;
  return token && ownerToken && hashToken(token) === hashToken(ownerToken) ? HEADLESS_OWNER : undefined;
}
