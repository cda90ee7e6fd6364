import { groupBy } from "@/common/group-by";
import { toUsd } from "@/common/money";

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0n);

/** Holds the paid provider's own charges against what was booked, and against each budget at each moment. */
export function* checkMoney(journal, ledger) {
  const tags = new Map(ledger.call.map(({ id, requested }) => [id, requested]));
  const paid = ledger.attempt.filter(({ lane }) => lane === "paid");
  const booked = groupBy(paid, ({ callId }) => tags.get(callId));
  const charged = journal.requests.filter(({ chargedNanos }) => chargedNanos > 0n);
  const spent = new Map();

  for (const [tag, requests] of groupBy(charged, ({ facts }) => facts.tag)) {
    const attempts = booked.get(tag) ?? [];
    const bookedNanos = sum(attempts.map(({ costNanos }) => costNanos ?? 0n));
    let chargedNanos = sum(requests.map((request) => request.chargedNanos));
    // Only what no budget covers has no reservation to be booked at, when its usage never comes.
    const mayBeUnpriced = ({ metering }) =>
      metering === "missing" && !requests[0].facts.accounts.some((account) => journal.budgets.has(account));
    // Words that were on their way when a stream was cut are charged for, and cannot be in its estimate.
    const isCut = ({ metering, cause, costNanos }) => metering === "estimated" && cause && costNanos > 0n;
    if (chargedNanos > bookedNanos && attempts.some(isCut)) {
      journal.count("cut streams estimated below their charge");
      chargedNanos = bookedNanos;
    }
    if (chargedNanos > bookedNanos && !attempts.some(mayBeUnpriced))
      yield `a charge that is not booked: ${tag} cost $${toUsd(chargedNanos)}, not $${toUsd(bookedNanos)}`;
    const { facts, arrivedAt } = requests.at(-1);
    for (const account of facts.accounts)
      spent.set(account, [...(spent.get(account) ?? []), { arrivedAt, chargedNanos }]);
  }

  for (const [account, limits] of journal.budgets) {
    let totalNanos = 0n;
    for (const { arrivedAt, chargedNanos } of (spent.get(account) ?? []).sort(
      (a, b) => a.arrivedAt - b.arrivedAt,
    )) {
      totalNanos += chargedNanos;
      // A task's limit is noted once its id is known, which may be after its first call.
      const { limitNanos } = limits.findLast(({ from }) => from <= arrivedAt) ?? limits[0];
      if (totalNanos > limitNanos)
        yield `a budget overshot: ${account} was charged $${toUsd(totalNanos)} of $${toUsd(limitNanos)}`;
    }
  }

  for (const { account, period, reservedNanos } of ledger.spend)
    if (reservedNanos !== 0n)
      yield `a reservation left standing: $${toUsd(reservedNanos)} of ${account}, ${period}`;
  for (const { callId, durationMs, cause } of ledger.attempt) {
    if (durationMs === null) yield `an attempt left open: ${tags.get(callId)}`;
    if (cause === "orphaned") journal.count("orphaned attempts");
  }
  for (const { requested, outcome } of ledger.call)
    if (outcome === "running") yield `a call left running: ${requested}`;
}
