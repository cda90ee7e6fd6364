import { newId } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";
import type { Actor } from "./actor";

export interface AuditFacts {
  /** What was changed, as a person would name it. */
  subject: string;
  /** Everyone who may read can see these, so they hold no secret and no hash of one. */
  before?: unknown;
  after?: unknown;
}

function toJson(value: unknown): string | null {
  return value == null
    ? null
    : JSON.stringify(value, (_, item) => (typeof item === "bigint" ? item.toString() : item));
}

export function toAuditRow(
  now: Date,
  actor: Pick<Actor, "id" | "name">,
  action: string,
  { subject, before, after }: AuditFacts,
) {
  return {
    id: newId(now.getTime()),
    at: now,
    actorId: actor.id,
    actor: actor.name,
    action,
    subject,
    before: toJson(before),
    after: toJson(after),
  };
}

export async function writeAudit(
  tx: Tx,
  now: Date,
  actor: Pick<Actor, "id" | "name">,
  action: string,
  entries: AuditFacts[],
): Promise<void> {
  await tx.auditEntry.createMany({ data: entries.map((facts) => toAuditRow(now, actor, action, facts)) });
}
