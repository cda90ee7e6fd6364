import { Problem } from "@/common/errors";
import type { Role } from "@/common/permissions";
import type { Actor } from "@/server/access/actor";
import { hashToken, mintToken } from "@/server/access/tokens";
import { newId } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";

const HOUR_MS = 3_600_000;

const PURPOSES = {
  setup: { page: "/setup", ttlMs: 7 * 24 * HOUR_MS },
  invite: { page: "/join", ttlMs: 7 * 24 * HOUR_MS },
  reset: { page: "/reset", ttlMs: HOUR_MS },
};

interface NewLink {
  purpose: keyof typeof PURPOSES;
  role?: Role;
  label?: string;
  userId?: string;
}

export function deadLink(): Problem {
  return new Problem("not_found", "This link has been used, has expired or was withdrawn.");
}

/** `path` holds the secret in its fragment, which no proxy logs and no referrer carries. */
export async function createLink(tx: Tx, now: Date, author: Actor, link: NewLink) {
  const { page, ttlMs } = PURPOSES[link.purpose];
  const { token, hash } = mintToken(link.purpose);
  const id = newId(now.getTime());
  const expiresAt = new Date(now.getTime() + ttlMs);
  await tx.link.deleteMany({ where: { expiresAt: { lte: now } } });
  await tx.link.create({
    data: { ...link, id, hash, expiresAt, createdById: author.id, createdBy: author.name },
  });
  return { id, expiresAt, path: `${page}#${token}` };
}

export async function needsOwner(tx: Tx): Promise<boolean> {
  return (await tx.user.count({ where: { role: "owner" } })) === 0;
}

export async function liveLink(tx: Tx, nowMs: number, token: string) {
  const link = await tx.link.findUnique({
    where: { hash: hashToken(token), expiresAt: { gt: new Date(nowMs) } },
  });
  if (!link || (link.purpose === "setup" && !(await needsOwner(tx)))) throw deadLink();
  return link;
}

/** Call it inside `change()`, whose one-at-a-time order gives a race exactly one winner. */
export async function spendLink(tx: Tx, now: Date, token: string): Promise<void> {
  const { id } = await liveLink(tx, now.getTime(), token);
  await tx.link.delete({ where: { id } });
}
