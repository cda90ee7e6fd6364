import type { Row, Tx } from "@/server/db/types";

export interface HoldTarget {
  project: string;
  agent: string | null;
  taskId?: string | null;
}

export function covers(
  hold: Pick<Row.Hold, "scope" | "project" | "agent"> & Partial<Row.Hold>,
  target: HoldTarget,
): boolean {
  if (hold.scope === "fleet") return true;
  if (hold.scope === "task") return hold.taskId === target.taskId;
  return hold.project === target.project && (hold.scope === "project" || hold.agent === target.agent);
}

/** Holds that nobody has released, oldest first. One may have expired since: `holdsOn` checks. */
export function readUnreleasedHolds(tx: Tx): Promise<Row.Hold[]> {
  return tx.hold.findMany({ where: { releasedAt: null }, orderBy: { id: "asc" } });
}

export function hasExpired({ expiresAt }: Row.Hold, nowMs: number): boolean {
  return expiresAt !== null && expiresAt.getTime() <= nowMs;
}

/** The holds that bind an agent now. */
export function holdsOn(holds: readonly Row.Hold[], target: HoldTarget, nowMs: number): Row.Hold[] {
  return holds.filter((hold) => covers(hold, target) && !hasExpired(hold, nowMs));
}
