import { Problem } from "@/common/errors";
import { SYSTEM } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { createLink, deadLink, liveLink, spendLink } from "./links";
import { hashPassword, storePassword } from "./passwords";
import { findPerson } from "./step-down";

const OFFER = { action: "password.offer-reset", permission: "people:manage", topic: "people" } as const;
const RESET = { action: "password.reset", permission: "self:manage", topic: "people" } as const;

/** For whoever can open the database itself. The old password works until the link is used. */
export function offerReset(core: Core, email: string) {
  return change(core, SYSTEM, OFFER, async (tx, now) => {
    const person = await tx.user.findUnique({ where: { email } });
    if (!person) {
      const owners = (await tx.user.findMany({ where: { role: "owner" } })).map((owner) => owner.email);
      const hint = owners.length
        ? `The owners are: ${owners.join(", ")}.`
        : 'There is no owner yet: "lanekeeper serve" prints a link that creates one.';
      throw new Problem("not_found", `Nobody has the address ${email}. ${hint}`);
    }
    await tx.link.deleteMany({ where: { userId: person.id } });
    const link = await createLink(tx, now, SYSTEM, { purpose: "reset", userId: person.id });
    return { result: link, audit: [{ subject: email, after: { expiresAt: link.expiresAt } }] };
  });
}

export async function resetPassword(core: Core, { token, password }: { token: string; password: string }) {
  const { userId } = await liveLink(core.db.prisma, core.clock.now(), token);
  if (!userId) throw deadLink();
  const person = await findPerson(core.db.prisma, userId);
  const hash = await hashPassword(password);
  return change(core, person, RESET, async (tx, now) => {
    await spendLink(tx, now, token);
    await storePassword(tx, now, userId, hash);
    return { result: { email: person.email }, audit: [{ subject: person.email }] };
  });
}
