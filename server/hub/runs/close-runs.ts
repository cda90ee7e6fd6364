import { type Actor, SYSTEM } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { cancelDelegated } from "@/server/hub/cancel-delegated";
import { runSubject } from "./start-run";

const ACTIONS = { finished: "run.finish", expired: "run.expire", revoked: "run.revoke" } as const;

type Which = { id: string } | { renewedAt: { lte: Date } };

/** Ends the runs that are still live, which revokes their keys and cuts their calls. */
export function closeRuns(core: Core, actor: Actor, which: Which, ending: NonNullable<Row.Run["ending"]>) {
  const kind = { action: ACTIONS[ending], permission: "holds:manage", topic: "runs" } as const;
  return change(core, actor, kind, async (tx, endedAt) => {
    const closed = await tx.run.updateManyAndReturn({
      where: { ...which, ending: null },
      data: { ending, endedAt },
      select: { id: true },
    });
    const subjects = closed.map(({ id }) => id);
    if (ending === "revoked")
      for (const id of subjects) await cancelDelegated({ core, tx, now: endedAt }, actor, "runId", id);
    return { result: undefined, audit: subjects.map((id) => ({ subject: runSubject(id) })), subjects };
  });
}

/** For runs whose `lanekeeper run` was killed, or has lost the server. */
export async function expireRuns(core: Core, renewedBy: Date): Promise<void> {
  const which = { renewedAt: { lte: renewedBy } };
  const due = await core.db.prisma.run.count({ where: { ...which, ending: null } });
  if (due > 0) await closeRuns(core, SYSTEM, which, "expired");
}
