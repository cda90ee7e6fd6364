import { EventEmitter } from "node:events";

/** A replica that has not confirmed its policy for this long serves nothing, however slow the machine is. */
export const BINDS_EVERYWHERE_MS = 5000;

/** What the run saw from outside, against which a ledger is judged. Times are `Date.now()`. */
export class Journal extends EventEmitter {
  /** The providers' log: `{ facts, lane, isCrossing, arrivedAt, notBefore, chargedNanos }`. */
  requests = [];
  /** Changes that a server acknowledged: `{ action, mention, sentAt, ackedAt, isStored }`. */
  changes = [];
  /** Finishes that a server accepted: `{ taskId, leaseToken }`. */
  finishes = [];
  /** Each account's limits, with the time from which each may have applied. */
  budgets = new Map();
  bans = [];
  violations = [];
  counts = {};

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    this.emit(what);
  }

  allow(account, limitNanos) {
    this.budgets.set(account, [...(this.budgets.get(account) ?? []), { limitNanos, from: Date.now() }]);
  }

  /**
   * From now on, calls that `covers` picks may reach no lane above `ceiling`, or none at all: at once on `server`,
   * and on another from when it shows that it knows. `refusal` matches the error that shows it.
   */
  ban(kind, server, { covers, ceiling, refusal }) {
    const placedAt = Date.now();
    const knownSince = new Map([[server.name, placedAt]]);
    const ban = {
      kind,
      covers,
      ceiling,
      refusal,
      knownSince,
      liftedAt: Infinity,
      binds: (facts, fromMs, toMs) =>
        toMs < ban.liftedAt &&
        fromMs > Math.min(knownSince.get(facts.server) ?? Infinity, placedAt + BINDS_EVERYWHERE_MS) &&
        covers(facts),
      /** Call it before the request that lifts the ban is sent. */
      lift: () => (ban.liftedAt = Date.now()),
    };
    this.bans.push(ban);
    return ban;
  }
}
