import { Problem } from "@/common/errors";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { hasExpired } from "./active-holds";
import { endHold } from "./end-hold";

const KIND = { action: "hold.release", permission: "holds:manage", topic: "holds" } as const;

/** Releases this hold and no other. One that has already ended is left as it is. */
export function releaseHold(core: Core, actor: Actor, id: string) {
  return change<Row.Hold & { wasActive: boolean }>(core, actor, KIND, async (tx, now) => {
    const found = await tx.hold.findUnique({ where: { id } });
    if (!found)
      throw new Problem("not_found", `No hold has the id "${id}". "lanekeeper hold list" shows the ids.`);
    if (found.releasedAt || hasExpired(found, now.getTime()))
      return { result: { ...found, wasActive: false }, audit: [] };

    const { hold, audit } = await endHold(tx, id, { releasedAt: now, releasedBy: actor.name });
    return { result: { ...hold, wasActive: true }, audit: [audit] };
  });
}
