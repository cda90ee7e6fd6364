import { Problem } from "@/common/errors";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Tx } from "@/server/db/types";

const KIND = { action: "key.revoke", permission: "keys:manage", topic: "keys" } as const;

/** Revoking twice changes nothing. */
export function revokeKey(
  core: Core,
  actor: Actor,
  id: string,
  within?: (tx: Tx, now: Date) => Promise<void>,
) {
  return change<{ id: string; wasLive: boolean }>(core, actor, KIND, async (tx, now) => {
    const key = await tx.key.findUnique({ where: { id } });
    // The message leaves out what was sent, which may be the key itself.
    if (!key) throw new Problem("not_found", 'No key has that id. "lanekeeper key list" shows the ids.');
    if (key.revokedAt) return { result: { id, wasLive: false }, audit: [] };

    await tx.key.update({ where: { id }, data: { revokedAt: now } });
    await within?.(tx, now);
    const { prefix, project, agent } = key;
    return {
      result: { id, wasLive: true },
      audit: [{ subject: prefix, before: { id, project, agent } }],
      subjects: [id],
    };
  });
}
