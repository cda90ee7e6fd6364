import type { Role } from "@/common/permissions";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { findPerson, stepDown } from "./step-down";

const KIND = { action: "person.set-role", permission: "people:manage", topic: "people" } as const;

export function setRole(core: Core, actor: Actor, { id, role }: { id: string; role: Role }): Promise<void> {
  return change(core, actor, KIND, async (tx, now) => {
    const person = await findPerson(tx, id);
    if (person.role === role) return { result: undefined, audit: [] };
    const before = { role: person.role, ...(await stepDown(tx, person)) };
    await tx.user.update({ where: { id }, data: { role, updatedAt: now } });
    return { result: undefined, audit: [{ subject: person.email, before, after: { role } }] };
  });
}
