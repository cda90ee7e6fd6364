import { Problem } from "@/common/errors";
import type { Role } from "@/common/permissions";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { createLink } from "./links";

const KIND = { permission: "people:manage", topic: "people" } as const;

export function invite(core: Core, actor: Actor, { label, role }: { label: string; role: Role }) {
  return change(core, actor, { ...KIND, action: "invite.create" }, async (tx, now) => {
    const link = await createLink(tx, now, actor, { purpose: "invite", label, role });
    return { result: link, audit: [{ subject: label, after: { role, expiresAt: link.expiresAt } }] };
  });
}

export function withdrawInvite(core: Core, actor: Actor, id: string): Promise<void> {
  return change(core, actor, { ...KIND, action: "invite.withdraw" }, async (tx) => {
    const link = await tx.link.findUnique({ where: { id, purpose: "invite" } });
    if (!link) throw new Problem("not_found", "This invite has already been used or withdrawn.");
    await tx.link.delete({ where: { id } });
    const { label, role, expiresAt } = link;
    return { result: undefined, audit: [{ subject: label ?? id, before: { role, expiresAt } }] };
  });
}
