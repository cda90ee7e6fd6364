import type { Span } from "@/common/ranges";
import { firstIdAt } from "@/server/db/ids";
import type { Tx } from "@/server/db/types";

const MAX_CHANGES = 200;

/** The audited actions that can change what is spent. */
const ACTIONS = [
  "budget.set",
  "fleet.ceiling",
  "fleet.time_zone",
  "pin.set",
  "project.set",
  "registry.discover",
  "registry.edit",
  "registry.import",
  "registry.suspend",
];

/** Selects the changes that were made to the fleet, the registry or this project. */
function bearingOn(project: string) {
  return [
    { action: { notIn: ["budget.set", "pin.set", "project.set"] } },
    { subject: { in: ["fleet", project] } },
    { action: "pin.set", subject: { endsWith: ` for ${project}` } },
    { action: "pin.set", subject: { contains: ` for ${project}/` } },
  ];
}

/** Newest first. A change that touched many things comes once, with the first of them. */
export async function listPolicyChanges(tx: Tx, { fromMs, untilMs, project }: Span & { project?: string }) {
  const changes = await tx.auditEntry.groupBy({
    by: ["at", "action", "actor"],
    where: {
      action: { in: ACTIONS },
      id: { gte: firstIdAt(fromMs), lt: firstIdAt(untilMs) },
      OR: project ? bearingOn(project) : undefined,
    },
    _min: { subject: true },
    _count: true,
    orderBy: { at: "desc" },
    take: MAX_CHANGES,
  });
  return changes.map(({ _min, _count, ...change }) => ({
    ...change,
    subject: _min.subject ?? "",
    count: _count,
  }));
}
