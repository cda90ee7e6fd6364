import { SYSTEM } from "@/server/access/actor";
import type { AuditFacts } from "@/server/access/audit";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { hasExpired, readUnreleasedHolds } from "./active-holds";
import { endHold } from "./end-hold";

const KIND = { action: "hold.expire", permission: "holds:manage", topic: "holds" } as const;

/**
 * Moves expired holds into history; they stopped binding on time without it. `known` spares the database a read
 * when none is due.
 */
export async function expireHolds(core: Core, known: readonly Row.Hold[]): Promise<void> {
  if (!known.some((hold) => hasExpired(hold, core.clock.now()))) return;
  await change(core, SYSTEM, KIND, async (tx, now) => {
    const audit: AuditFacts[] = [];
    for (const hold of await readUnreleasedHolds(tx))
      if (hasExpired(hold, now.getTime()))
        audit.push((await endHold(tx, hold.id, { releasedAt: hold.expiresAt, releasedBy: null })).audit);
    return { result: undefined, audit };
  });
}
