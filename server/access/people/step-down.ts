import { Problem } from "@/common/errors";
import type { Actor } from "@/server/access/actor";
import type { Tx } from "@/server/db/types";

export async function findPerson(tx: Tx, id: string) {
  const person = await tx.user.findUnique({ where: { id } });
  if (!person) throw new Problem("not_found", "This person has been removed.");
  return person;
}

/** Before someone loses their role. An owner's open invites go too, or one could be their way back in. */
export async function stepDown(tx: Tx, person: Actor): Promise<{ openInvites?: number }> {
  if (person.role !== "owner") return {};
  if ((await tx.user.count({ where: { role: "owner" } })) === 1)
    throw new Problem("conflict", `${person.name} is the last owner. Make someone else an owner first.`);
  const { count } = await tx.link.deleteMany({ where: { createdById: person.id } });
  return count > 0 ? { openInvites: count } : {};
}
