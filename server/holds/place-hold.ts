import { describeTarget } from "@/common/holds";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { newId } from "@/server/db/ids";
import type { Row, Tx } from "@/server/db/types";
import { type AskedTarget, findTarget } from "./find-target";

const KIND = { action: "hold.place", permission: "holds:manage", topic: "holds" } as const;

interface NewHold extends AskedTarget {
  reason: string;
  mode: Row.Hold["mode"];
  /** Without it, the hold stands until someone releases it. */
  forS?: number;
}

/** `bind` does, in the same transaction, what the hold means for the folders after this one. */
export function placeHold(
  core: Core,
  actor: Actor,
  { reason, mode, forS, ...asked }: NewHold,
  bind: (tx: Tx, hold: Row.Hold) => Promise<void>,
): Promise<Row.Hold> {
  return change(core, actor, KIND, async (tx, now) => {
    const target = await findTarget(tx, asked);
    const id = newId(now.getTime());
    const expiresAt = forS ? new Date(now.getTime() + forS * 1000) : null;
    const hold = await tx.hold.create({
      data: { id, ...target, mode, reason, placedBy: actor.name, placedAt: now, expiresAt },
    });
    await bind(tx, hold);
    return {
      result: hold,
      audit: [{ subject: describeTarget(hold), after: { id, mode, reason, expiresAt } }],
    };
  });
}
