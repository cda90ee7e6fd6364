import type { BulkTable } from "@/server/db/bulk";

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
