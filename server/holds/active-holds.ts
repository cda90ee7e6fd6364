import { groupBy } from "@/common/group-by";
import { type Sql, sql } from "@/server/db/sql";
import type { Row, Tx } from "@/server/db/types";

export interface HoldTarget {
  project: string;
  agent: string | null;
  taskId?: string | null;
}

/** `delegated` lists the unfinished tasks that the held agent or task has handed on. */
export type ActiveHold = Row.Hold & { delegated?: ReadonlySet<string> };

export function covers(
  hold: Pick<Row.Hold, "scope" | "project" | "agent"> & Partial<ActiveHold>,
  target: HoldTarget,
): boolean {
  if (hold.scope === "fleet" || hold.delegated?.has(target.taskId ?? "")) return true;
  if (hold.scope === "task") return hold.taskId === target.taskId;
  return hold.project === target.project && (hold.scope === "project" || hold.agent === target.agent);
}

/** Holds that nobody has released, oldest first. One may have expired since: `holdsOn` checks. */
export async function readUnreleasedHolds(tx: Tx): Promise<ActiveHold[]> {
  const holds = await tx.hold.findMany({ where: { releasedAt: null }, orderBy: { id: "asc" } });
  if (!holds.some(({ scope }) => scope === "agent" || scope === "task")) return holds;
  const joined = (on: Sql) => sql`SELECT h.id AS "holdId", t.id FROM "Hold" h JOIN "Delegator" d ON ${on}
    JOIN "Task" t ON t.id = d."taskId" WHERE h."releasedAt" IS NULL AND t.state <> 'completed'`;
  const rows = await tx.$queryRaw<{ holdId: string; id: string }[]>`
    ${joined(sql`h.scope = 'agent' AND d.project = h.project AND d.agent = h.agent`)}
    UNION ALL ${joined(sql`d."fromTaskId" = h."taskId"`)}`;
  const byHold = groupBy(rows, ({ holdId }) => holdId);
  return holds.map((hold) => ({ ...hold, delegated: new Set(byHold.get(hold.id)?.map(({ id }) => id)) }));
}

export function hasExpired({ expiresAt }: Row.Hold, nowMs: number): boolean {
  return expiresAt !== null && expiresAt.getTime() <= nowMs;
}

/** The holds that bind an agent now. */
export function holdsOn(holds: readonly Row.Hold[], target: HoldTarget, nowMs: number): Row.Hold[] {
  return holds.filter((hold) => covers(hold, target) && !hasExpired(hold, nowMs));
}
