import { Problem } from "@/common/errors";
import { can } from "@/common/permissions";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";

const KIND = { action: "token.revoke", permission: "self:manage", topic: "tokens" } as const;

/** The live tokens that someone may see and revoke: their own, or for an owner everyone's. */
export function tokensInReach(actor: Actor) {
  return { revokedAt: null, ...(can(actor.role, "people:manage") ? {} : { userId: actor.id }) };
}

export function revokeApiToken(core: Core, actor: Actor, id: string): Promise<void> {
  return change(core, actor, KIND, async (tx, now) => {
    const token = await tx.apiToken.findFirst({
      where: { id, ...tokensInReach(actor) },
      include: { user: true },
    });
    if (!token) throw new Problem("not_found", "You have no live API token with this id.");
    await tx.apiToken.update({ where: { id }, data: { revokedAt: now } });
    const before = { person: token.user.email, prefix: token.prefix };
    return { result: undefined, audit: [{ subject: token.name, before }] };
  });
}
