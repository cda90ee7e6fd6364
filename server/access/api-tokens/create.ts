import { type Actor, requirePerson } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { mintToken } from "@/server/access/tokens";
import { newId } from "@/server/db/ids";

const KIND = { action: "token.create", permission: "self:manage", topic: "tokens" } as const;

/** A token acts as its person, with whatever role they have when it is used. */
export function createApiToken(core: Core, actor: Actor, name: string) {
  requirePerson(actor);
  return change(core, actor, KIND, async (tx, now) => {
    const { token, hash, prefix } = mintToken("api");
    const id = newId(now.getTime());
    await tx.apiToken.create({ data: { id, userId: actor.id, name, hash, prefix, createdAt: now } });
    return { result: { id, token }, audit: [{ subject: name, after: { person: actor.email, prefix } }] };
  });
}
