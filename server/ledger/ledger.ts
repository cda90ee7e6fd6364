import type { Logger } from "pino";
import type { Core } from "@/server/access/core";
import { GroupCommit } from "@/server/db/group-commit";
import { sumByKey } from "@/server/db/sum-by-key";
import type { Row } from "@/server/db/types";
import { addUsage, LEASE_USAGES, type LeaseUsage } from "./lease-usage";
import type { AttemptRecord, CallRecord, CrossingRecord, Settlement } from "./records";
import {
  AGENT_ROLLUPS,
  CROSSING_ROLLUPS,
  RUN_USAGES,
  rollUpAttempts,
  rollUpCrossings,
  TRAFFIC_ROLLUPS,
} from "./rollups";
import { NOTHING_YET, RUN_TALLIES } from "./run-tally";
import { ATTEMPTS, CALLS, CROSSINGS } from "./tables";

const LINGER_MS = 50;
/** While the database cannot be written, this many calls wait in memory. Then the gateway takes no more. */
const MAX_BACKLOG = 100_000;

class Batch {
  readonly calls = new Set<CallRecord>();
  readonly attempts = new Set<AttemptRecord>();
  readonly crossings = new Set<CrossingRecord>();
  readonly newCrossings: CrossingRecord[] = [];
  readonly settlements: Settlement[] = [];
  readonly leaseUsages = new Map<string, LeaseUsage>();
  readonly runTallies: Row.RunTally[] = [];
  rows?: ReturnType<typeof freeze>;
}

/** The records go on changing while the batch is written. Copies keep its rows and its rollups in step. */
function freeze(batch: Batch) {
  return {
    calls: Array.from(batch.calls, (call) => ({ ...call })),
    attempts: Array.from(batch.attempts, (attempt) => ({ ...attempt })),
    crossings: Array.from(batch.crossings, (crossing) => ({ ...crossing })),
    crossingSums: rollUpCrossings(batch.newCrossings, batch.settlements),
    ...rollUpAttempts(batch.settlements),
  };
}

export function logCrossing(log: Logger, crossing: CrossingRecord): void {
  const { outcome, fromModel, fromLane, toModel, toLane, cause, project, agent, callId } = crossing;
  log.warn({ outcome, fromModel, fromLane, toModel, toLane, cause, project, agent, callId }, "lane crossing");
}

/** Calls, attempts and crossings, committed in groups together with their rollups. A quick call is written once. */
export class Ledger {
  private readonly commits: GroupCommit<Batch>;

  constructor(private readonly core: Core) {
    this.commits = new GroupCommit({
      lingerMs: LINGER_MS,
      empty: () => new Batch(),
      write: (batch) => this.write(batch),
      onError: (err) => core.log.error({ err }, "the ledger cannot be written, so nothing paid is sent"),
    });
  }

  get isFull(): boolean {
    return this.commits.isFailing && this.commits.open().calls.size >= MAX_BACKLOG;
  }

  saveCall(call: CallRecord): void {
    this.commits.open().calls.add(call);
    if (call.outcome !== "running") this.tallyForRun(call, "ended");
  }

  startAttempt(call: CallRecord, attempt: AttemptRecord): void {
    const batch = this.commits.open();
    batch.calls.add(call);
    batch.attempts.add(attempt);
  }

  settleAttempt(settlement: Settlement): void {
    const batch = this.commits.open();
    batch.attempts.add(settlement.attempt);
    batch.settlements.push(settlement);
    if (settlement.crossing) batch.crossings.add(settlement.crossing);
  }

  addCrossing(crossing: CrossingRecord): void {
    const batch = this.commits.open();
    batch.crossings.add(crossing);
    batch.newCrossings.push(crossing);
    logCrossing(this.core.log, crossing);
  }

  addLeaseUsage(usage: LeaseUsage): void {
    const { leaseUsages } = this.commits.open();
    leaseUsages.set(usage.leaseId, addUsage(leaseUsages.get(usage.leaseId), usage));
  }

  tallyForRun({ runId }: CallRecord, what: keyof typeof NOTHING_YET): void {
    if (runId) this.commits.open().runTallies.push({ runId, ...NOTHING_YET, [what]: 1 });
  }

  /** Resolves once everything so far is on disk, and rejects if it cannot be. */
  commit(): Promise<void> {
    return this.commits.now();
  }

  close(): Promise<void> {
    return this.commits.close();
  }

  private async write(batch: Batch): Promise<void> {
    const { db, events } = this.core;
    batch.rows ??= freeze(batch);
    const { rows } = batch;
    await db.transaction(async (tx) => {
      await db.upsertMany(tx, CALLS, rows.calls);
      await db.upsertMany(tx, ATTEMPTS, rows.attempts);
      await db.upsertMany(tx, CROSSINGS, rows.crossings);
      await db.upsertMany(tx, TRAFFIC_ROLLUPS, rows.traffic);
      await db.upsertMany(tx, AGENT_ROLLUPS, rows.agents);
      await db.upsertMany(tx, CROSSING_ROLLUPS, rows.crossingSums);
      await db.upsertMany(tx, LEASE_USAGES, [...batch.leaseUsages.values()]);
      await db.upsertMany(tx, RUN_USAGES, rows.runs);
      await db.upsertMany(tx, RUN_TALLIES, sumByKey(RUN_TALLIES, batch.runTallies));
    });
    events.announce("calls");
    if (rows.crossings.length > 0) events.announce("crossings");
  }
}
