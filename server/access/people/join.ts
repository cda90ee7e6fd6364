import { Problem } from "@/common/errors";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { newId } from "@/server/db/ids";
import { deadLink, liveLink, spendLink } from "./links";
import { hashPassword } from "./passwords";

const KIND = { action: "person.join", permission: "self:manage", topic: "people" } as const;

/** Creates a person from a set-up or invite link: the only way that one comes to exist. */
export async function join(
  core: Core,
  { token, name, email, password }: { token: string; name: string; email: string; password: string },
): Promise<void> {
  const { role, createdBy } = await liveLink(core.db.prisma, core.clock.now(), token);
  if (!role) throw deadLink();
  const person = { id: newId(core.clock.now()), name, email, role };
  const hash = await hashPassword(password);
  await change(core, person, KIND, async (tx, now) => {
    await spendLink(tx, now, token);
    if (await tx.user.findUnique({ where: { email } }))
      throw new Problem("conflict", `${email} already has an account. Sign in, or use another address.`);
    const times = { createdAt: now, updatedAt: now };
    const account = {
      id: person.id,
      accountId: person.id,
      providerId: "credential",
      password: hash,
      ...times,
    };
    await tx.user.create({ data: { ...person, ...times, accounts: { create: account } } });
    return { result: undefined, audit: [{ subject: email, after: { name, role, invitedBy: createdBy } }] };
  });
}
