import type { BulkTable } from "@/server/db/bulk";
import type { Settlement } from "./records";

/** What one moment of a call adds to its lease's totals. */
export interface LeaseUsage {
  leaseId: string;
  taskId: string;
  calls: number;
  unpriced: number;
  costNanos: bigint;
  lastCallAt: number;
  lastAnswerAt?: number;
  lastOutageAt?: number;
  neededNanos?: bigint;
}

export const LEASE_USAGES: BulkTable<LeaseUsage> = {
  name: "LeaseUsage",
  columns: {
    leaseId: ["text", "key"],
    taskId: ["text", "keep"],
    calls: ["int", "add"],
    unpriced: ["int", "add"],
    costNanos: ["bigint", "add"],
    lastCallAt: ["time", "latest"],
    lastAnswerAt: ["time", "latest"],
    lastOutageAt: ["time", "latest"],
    neededNanos: ["bigint", "fill"],
  },
};

export function addUsage(earlier: LeaseUsage | undefined, later: LeaseUsage): LeaseUsage {
  if (!earlier) return later;
  return {
    ...earlier,
    ...later,
    calls: earlier.calls + later.calls,
    unpriced: earlier.unpriced + later.unpriced,
    costNanos: earlier.costNanos + later.costNanos,
  };
}

/** A lease's cost comes from its attempts as they settle, which each does once, whoever settles it. */
export function withSettledCosts(usages: LeaseUsage[], settlements: Settlement[]): LeaseUsage[] {
  const byLease = new Map(usages.map((usage) => [usage.leaseId, usage]));
  for (const { call, attempt } of settlements) {
    const { leaseId, taskId } = call;
    if (!leaseId || !taskId) continue;
    const earlier = byLease.get(leaseId);
    const endedAt = call.startedAt + attempt.offsetMs + (attempt.durationMs ?? 0);
    const lastCallAt = Math.max(endedAt, earlier?.lastCallAt ?? 0);
    const cost = { unpriced: attempt.costNanos === null ? 1 : 0, costNanos: attempt.costNanos ?? 0n };
    byLease.set(leaseId, addUsage(earlier, { leaseId, taskId, calls: 0, lastCallAt, ...cost }));
  }
  return [...byLease.values()];
}
