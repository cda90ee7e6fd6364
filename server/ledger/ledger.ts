import { randomBytes } from "node:crypto";
import type { Logger } from "pino";
import type { Core } from "@/server/access/core";
import { GroupCommit } from "@/server/db/group-commit";
import { Batch } from "./batch";
import { addUsage, type LeaseUsage } from "./lease-usage";
import { afterFailedCommit, withoutOrphaned, withoutSettled } from "./reconcile";
import type { AttemptRecord, CallRecord, CrossingRecord, Settlement, Shortfall, WriteAhead } from "./records";
import { NOTHING_YET } from "./run-tally";
import { Totals } from "./totals";
import { writeEntries } from "./write-entries";

const LINGER_MS = 50;
/** While the database cannot be written, this many calls wait in memory. Then the gateway takes no more. */
const MAX_BACKLOG = 100_000;

export function logCrossing(log: Logger, crossing: CrossingRecord): void {
  const { outcome, fromModel, fromLane, toModel, toLane, cause, project, agent, callId } = crossing;
  log.warn({ outcome, fromModel, fromLane, toModel, toLane, cause, project, agent, callId }, "lane crossing");
}

/** Calls, attempts and crossings, committed in groups together with their rollups. A quick call is written once. */
export class Ledger {
  /** Marks this process's calls, so that others can settle them if it dies. */
  readonly replica = randomBytes(4).toString("hex");
  readonly totals = new Totals();
  private readonly commits: GroupCommit<Batch>;
  private batches = 0;

  constructor(private readonly core: Core) {
    this.commits = new GroupCommit({
      lingerMs: LINGER_MS,
      empty: () => new Batch(),
      write: (batch) => this.write(batch),
      onError: (err) => core.log.error({ err }, "the ledger cannot be written, so nothing paid is sent"),
    });
  }

  /** Whether its last commit failed. It keeps trying. */
  get isFailing(): boolean {
    return this.commits.isFailing;
  }

  get isFull(): boolean {
    return this.commits.isFailing && this.commits.open().size >= MAX_BACKLOG;
  }

  saveCall(call: CallRecord): void {
    this.commits.open().calls.add(call);
  }

  startAttempt(attempt: AttemptRecord): void {
    this.commits.open().attempts.add(attempt);
  }

  /** Resolves once the attempt is on disk, or with the reason why it was not written. It rejects when that cannot be known. */
  async writeAhead(entry: WriteAhead): Promise<Shortfall | undefined> {
    const batch = this.commits.open();
    batch.writeAheads.push(entry);
    await this.commits.now().catch((error) => {
      // An earlier batch failed, and this one is still to be tried: it must not reserve for a call that is refused.
      if (!batch.entries) batch.writeAheads.splice(batch.writeAheads.indexOf(entry), 1);
      throw error;
    });
    const shortfall = batch.shortfalls?.get(entry);
    if (entry.crossing && !shortfall) {
      this.totals.crossings.crossed++;
      logCrossing(this.core.log, entry.crossing);
    }
    return shortfall;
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

  /** Counts a call that sent nothing, and its blocked crossing, in every total. It leaves no row and no line in the log. */
  countOnly(call: CallRecord, wasSaved: boolean, blocked: CrossingRecord | undefined): void {
    const batch = this.commits.open();
    if (blocked) batch.newCrossings.push(blocked);
    if (wasSaved) {
      batch.calls.add(call);
      batch.unkeptIds.push(call.id);
    } else this.totals.addCall(call);
  }

  addLeaseUsage(usage: LeaseUsage): void {
    const { leaseUsages } = this.commits.open();
    leaseUsages.set(usage.leaseId, addUsage(leaseUsages.get(usage.leaseId), usage));
  }

  tallyForRun({ runId }: CallRecord, what: "started" | "blocked"): void {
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
    const { db, events, clock } = this.core;
    const isRetry = batch.entries !== undefined;
    batch.entries ??= batch.freeze({
      id: this.replica,
      batch: ++this.batches % 2 ** 31,
      seenAt: clock.now(),
    });
    const { entries } = batch;
    let own = entries;
    batch.shortfalls = isRetry ? undefined : await writeEntries(db, entries);
    if (!batch.shortfalls) {
      const rest = await (isRetry ? afterFailedCommit : withoutSettled)(db, entries);
      own = await withoutOrphaned(db, entries);
      batch.shortfalls = await writeEntries(db, rest);
    }
    if (!batch.shortfalls) throw new Error("Another replica is settling the same attempts.");
    this.totals.add(own);
    // Failing to tidy must not fail a batch that is on disk.
    if (batch.unkeptIds.length > 0)
      await db.prisma.$executeRaw`DELETE FROM "Call" WHERE id ${db.sql.isAnyOf(batch.unkeptIds)}`.catch(
        () => {},
      );
    events.announce("calls");
    if (
      entries.crossings.length + entries.newCrossings.length > 0 ||
      entries.writeAheads.some(({ crossing }) => crossing)
    )
      events.announce("crossings");
  }
}
