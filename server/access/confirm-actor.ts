import { Problem } from "@/common/errors";
import type { Tx } from "@/server/db/types";
import type { Actor } from "./actor";

/** Refuses a person who has lost their role, login or token since their request arrived. */
export async function confirmActor(tx: Tx, { id, email, role, loginId, tokenHash }: Actor): Promise<void> {
  if (email === null || !(loginId || tokenHash)) return;
  const credential = loginId
    ? { sessions: { some: { id: loginId } } }
    : { apiTokens: { some: { hash: tokenHash, revokedAt: null } } };
  const person = await tx.user.findFirst({ where: { id, ...credential }, select: { role: true } });
  if (!person) throw new Problem("unauthorized", "Your access has ended, so nothing was changed.");
  if (person.role !== role)
    throw new Problem("forbidden", `Your role has just changed to ${person.role}, so nothing was changed.`);
}
