import { groupBy } from "@/common/group-by";
import { hashToken } from "@/server/access/tokens";

/** Holds each task against its leases, its audit trail, and the finishes that servers said they had accepted. */
export function* checkTasks(journal, ledger) {
  const leasesOf = groupBy(ledger.lease, ({ taskId }) => taskId);
  const auditOf = groupBy(ledger.auditEntry, ({ subject }) => subject);
  for (const { id, state, result } of ledger.task) {
    const leases = leasesOf.get(id) ?? [];
    const completed = leases.filter(({ ending }) => ending === "completed");
    const live = leases.filter(({ ending }) => !ending);
    const trail = auditOf.get(`task ${id}`) ?? [];
    const audited = (text) => trail.filter(({ after }) => after?.includes(text)).length;
    if (completed.length > 1 || audited('"ending":"completed"') > 1) yield `a task finished twice: ${id}`;
    if (live.length !== Number(state === "running") || completed.length !== Number(state === "completed"))
      yield `a task at odds with its leases: ${id} is ${state}, after ${leases.map(({ ending }) => ending)}`;
    for (const lease of leases) {
      if (audited(lease.id) !== (lease.ending ? 2 : 1)) yield `a lease without its audit rows: ${lease.id}`;
      if (lease.ending) journal.count(`leases ended as ${lease.ending}`);
    }
    if (state !== "completed") continue;
    journal.count("completed tasks");
    if (result !== completed[0]?.result || hashToken(JSON.parse(result).leaseToken) !== completed[0].hash)
      yield `a result that is not from the lease that finished: ${id}`;
  }

  const endings = new Map(ledger.lease.map(({ hash, ending }) => [hash, ending]));
  for (const { taskId, leaseToken } of journal.finishes)
    if (endings.get(hashToken(leaseToken)) !== "completed") yield `an accepted finish is lost: ${taskId}`;
}
