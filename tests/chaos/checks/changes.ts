import { groupBy } from "@/common/group-by";

const MADE_BY = { hold: "hold.place", key: "key.create", task: "task.add", run: "run.start" };

/** Every acknowledged change is there with its audit row, and nothing is there without one. */
export function* checkChanges(journal, ledger) {
  const entries = ledger.auditEntry.map(({ action, at, subject, before, after }) => ({
    action,
    atMs: at.getTime(),
    text: `${subject} before ${before} after ${after}`,
  }));
  const byAction = groupBy(entries, ({ action }) => action);
  const mentioning = (action, mention) =>
    (byAction.get(action) ?? []).filter(({ text }) => text.includes(mention));

  for (const { action, mention, sentAt, ackedAt, isStored } of journal.changes) {
    if (!isStored(ledger)) yield `an acknowledged change is lost: ${action} ${mention}`;
    if (!mentioning(action, mention).some(({ atMs }) => atMs >= sentAt && atMs <= ackedAt))
      yield `an acknowledged change without its audit row: ${action} ${mention}`;
  }
  for (const [table, action] of Object.entries(MADE_BY))
    for (const { id } of ledger[table])
      if (mentioning(action, id).length !== 1) yield `a ${table} without its one audit row: ${id}`;
}
