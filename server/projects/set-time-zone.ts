import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import { type Core, FLEET } from "@/server/access/core";
import { staleEdit } from "./stale-edit";

// Moving midnight can start a budget's next period early, so it is an owner's decision.
const KIND = { action: "fleet.time_zone", permission: "policy:manage", topic: "projects" } as const;
const SUBJECT = "fleet";

/** `expected` is the zone that the author saw. What is already booked stays in its day. */
export function setTimeZone(
  core: Core,
  actor: Actor,
  { timeZone, expected }: { timeZone: string; expected?: string },
) {
  return change(core, actor, KIND, async (tx) => {
    const { timeZone: previous } = await tx.fleet.findUniqueOrThrow({ where: FLEET });
    if (previous === timeZone) return { result: undefined, audit: [] };
    if (expected && previous !== expected)
      throw await staleEdit(tx, KIND.action, SUBJECT, `changed the time zone to ${previous}`);
    await tx.fleet.update({ where: FLEET, data: { timeZone } });
    return {
      result: undefined,
      audit: [{ subject: SUBJECT, before: { timeZone: previous }, after: { timeZone } }],
    };
  });
}
