import { Problem } from "@/common/errors";
import { type Actor, requirePerson } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Throttle } from "@/server/access/throttle";
import { hashPassword, isPasswordOf, storePassword } from "./passwords";

const KIND = { action: "password.change", permission: "self:manage", topic: "people" } as const;

export async function changePassword(
  { core, throttle }: { core: Core; throttle: Throttle },
  actor: Actor,
  { current, password }: { current: string; password: string },
): Promise<void> {
  requirePerson(actor);
  const refund = throttle.charge(actor.id);
  if (!(await isPasswordOf(core.db.prisma, actor.id, current)))
    throw new Problem("invalid", "The current password is wrong.");
  refund();
  const hash = await hashPassword(password);
  await change(core, actor, KIND, async (tx, now) => {
    await storePassword(tx, now, actor.id, hash, actor.loginId);
    return { result: undefined, audit: [{ subject: actor.email }] };
  });
}
