import type { Row } from "@/server/db/types";
import type { LeaseUsage } from "./lease-usage";
import type { AttemptRecord, CallRecord, CrossingRecord, Settlement, Shortfall, WriteAhead } from "./records";
import type { Stamp } from "./stamp";

/** What one commit writes. */
export interface Entries {
  stamp: Stamp;
  calls: CallRecord[];
  attempts: AttemptRecord[];
  crossings: CrossingRecord[];
  /** Crossings that the rollups have yet to count. One that is only counted is not in `crossings`. */
  newCrossings: CrossingRecord[];
  settlements: Settlement[];
  leaseUsages: LeaseUsage[];
  runTallies: Row.RunTally[];
  writeAheads: WriteAhead[];
}

/** What has happened since the last commit. A record that changes twice in between is written once. */
export class Batch {
  readonly calls = new Set<CallRecord>();
  readonly attempts = new Set<AttemptRecord>();
  readonly crossings = new Set<CrossingRecord>();
  readonly newCrossings: CrossingRecord[] = [];
  readonly settlements: Settlement[] = [];
  readonly leaseUsages = new Map<string, LeaseUsage>();
  readonly runTallies: Row.RunTally[] = [];
  readonly writeAheads: WriteAhead[] = [];
  /** Calls whose rows are deleted once this batch has closed them. */
  readonly unkeptIds: string[] = [];
  /** Set by the first try to write it. */
  entries?: Entries;
  /** Set by the commit. */
  shortfalls?: Map<WriteAhead, Shortfall>;

  /** In calls, roughly. One that leaves no row may still leave a count. */
  get size(): number {
    return Math.max(this.calls.size, this.newCrossings.length, this.runTallies.length);
  }

  /** The records go on changing while the batch is written. Copies keep its rows and its totals in step. */
  freeze(stamp: Stamp): Entries {
    return {
      stamp,
      calls: Array.from(this.calls, (call) => ({ ...call })),
      attempts: Array.from(this.attempts, (attempt) => ({ ...attempt })),
      crossings: Array.from(this.crossings, (crossing) => ({ ...crossing })),
      newCrossings: this.newCrossings,
      settlements: this.settlements,
      leaseUsages: [...this.leaseUsages.values()],
      runTallies: this.runTallies,
      writeAheads: this.writeAheads,
    };
  }
}
