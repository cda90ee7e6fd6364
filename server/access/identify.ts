import type { IncomingHttpHeaders } from "node:http";
import type { Role } from "@/common/permissions";
import type { Actor } from "./actor";
import type { Core } from "./core";
import type { Logins } from "./logins";
import { bearerToken, hashToken } from "./tokens";

const HEADLESS_OWNER: Actor = { id: "owner-token", name: "Owner token", email: null, role: "owner" };

export async function findTokenHolder({ config, db }: Core, hash: string): Promise<Actor | undefined> {
  if (config.ownerToken && hash === hashToken(config.ownerToken))
    return { ...HEADLESS_OWNER, tokenHash: hash };
  const found = await db.prisma.apiToken.findUnique({
    where: { hash, revokedAt: null },
    select: { user: { select: { id: true, name: true, email: true, role: true } } },
  });
  return found ? { ...found.user, tokenHash: hash } : undefined;
}

/** The person behind a request, if any. Nothing is cached, so a new role or a revocation binds on every replica at once. */
export async function identify(
  { core, logins }: { core: Core; logins: Logins },
  headers: IncomingHttpHeaders,
): Promise<Actor | undefined> {
  const token = bearerToken(headers.authorization);
  if (token) return findTokenHolder(core, hashToken(token));
  const login = await logins.find(headers.cookie);
  if (!login) return undefined;
  const { id, name, email, role } = login.user;
  return { id, name, email, role: role as Role, loginId: login.session.id };
}
