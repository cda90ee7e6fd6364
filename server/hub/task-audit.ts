import { type Actor, AGENTS_ACTOR_ID } from "@/server/access/actor";
import { type AuditFacts, toAuditRow, writeAudit } from "@/server/access/audit";
import type { Core } from "@/server/access/core";
import type { Row, Tx } from "@/server/db/types";

/** One transaction on the task ledger. `now` is the database's time. */
export interface Turn {
  core: Core;
  tx: Tx;
  now: Date;
}

export type Author = Pick<Actor, "id" | "name">;

interface TaskChange extends Omit<AuditFacts, "subject"> {
  by: Author;
  action: string;
  taskId: string;
}

export function taskSubject(taskId: string): string {
  return `task ${taskId}`;
}

export function agentAuthor({ project, agent }: Pick<Row.Lease, "project" | "agent">): Author {
  return { id: AGENTS_ACTOR_ID, name: `agent ${project}/${agent}` };
}

/** Audits many authors' changes in one statement. */
export async function auditTasks({ core, tx, now }: Turn, changes: TaskChange[]): Promise<void> {
  const rows = changes.map(({ by, action, taskId, ...facts }) =>
    toAuditRow(now, by, action, { subject: taskSubject(taskId), ...facts }),
  );
  await writeAudit(core.db, tx, rows);
}
