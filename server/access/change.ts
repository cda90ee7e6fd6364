import type { Permission } from "@/common/permissions";
import type { Topic } from "@/common/topics";
import { nextCount } from "@/server/db/counters";
import type { Tx } from "@/server/db/types";
import { type Actor, authorize } from "./actor";
import { type AuditFacts, toAuditRow, writeAudit } from "./audit";
import { confirmActor } from "./confirm-actor";
import type { Core } from "./core";

export interface ChangeKind {
  /** `noun.verb`, as the audit log shows it. */
  action: string;
  permission: Permission;
  /** Routing rereads providers, models, chains and hints only after a change of the topic `registry`. */
  topic: Topic;
}

export interface Changed<T> {
  result: T;
  /** One entry for each thing that changed. Empty only when nothing was written. */
  audit: AuditFacts[];
  /** Ids for the event's subscribers to act on. */
  subjects?: string[];
}

/**
 * The one way to change policy, holds, keys or roles. It checks the role; writes, audits, records the event and
 * bumps the policy revision in one transaction; and returns once the change binds in this process.
 *
 * The lock is taken first, so changes run one at a time on every replica, none passes a claim, and what `work` reads
 * stays true, as does the actor's role.
 */
export async function change<T>(
  core: Core,
  actor: Actor,
  kind: ChangeKind,
  work: (tx: Tx, now: Date) => Promise<Changed<T>>,
): Promise<T> {
  authorize(actor, kind.permission);
  const result = await core.db.transaction(async (tx) => {
    await core.db.sql.lockPolicy(tx, "exclusive");
    await confirmActor(tx, actor);
    const revision = await nextCount(tx, "revision");
    if (kind.topic === "registry") await nextCount(tx, "registry");
    const now = new Date(core.clock.now());
    const { result, audit, subjects = [] } = await work(tx, now);
    await writeAudit(
      core.db,
      tx,
      audit.map((facts) => toAuditRow(now, actor, kind.action, facts)),
    );
    await core.events.append(tx, { topic: kind.topic, revision, subjects });
    return result;
  });
  await core.events.applyCommitted();
  return result;
}
