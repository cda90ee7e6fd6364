import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { findPerson, stepDown } from "./step-down";

const KIND = { action: "person.remove", permission: "people:manage", topic: "people" } as const;

/** Their logins and API tokens go with them. What they did stays in the audit log. */
export function removePerson(core: Core, actor: Actor, id: string): Promise<void> {
  return change(core, actor, KIND, async (tx) => {
    const person = await findPerson(tx, id);
    const before = { name: person.name, role: person.role, ...(await stepDown(tx, person)) };
    await tx.link.deleteMany({ where: { userId: id } });
    await tx.user.delete({ where: { id } });
    return { result: undefined, audit: [{ subject: person.email, before }] };
  });
}
