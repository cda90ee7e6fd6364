import { CAUSES, type Cause, WITHHELD } from "@/common/causes";
import { groupBy } from "@/common/group-by";
import { describeTarget, isOld } from "@/common/holds";
import { LANE_REASONS } from "@/common/lane-reasons";
import type { Core } from "@/server/access/core";
import type { Row, Tx } from "@/server/db/types";
import type { Policy } from "@/server/routing/policy";
import type { Alerts, Finding } from "./alerts";

const INCIDENTS_A_ROUND = 100;

/** With the project, it names a finding: however many agents or tasks go wrong in an hour, that is one alert. */
function hourOf(time: Date | null): string {
  return time?.toISOString().slice(0, 13) ?? "";
}

function describeIncident({ project, outcome, fromModel, toModel, toLane, cause }: Row.Incident): string {
  const deed = outcome === "crossed" ? "crossed to" : "was kept from";
  const why = `${fromModel && !(cause in WITHHELD) ? fromModel : "it"} ${CAUSES[cause as Cause]}`;
  return `A call of the project "${project}" ${deed} ${toModel}, in the ${toLane} lane: ${why}.`;
}

async function findIncidents(tx: Tx): Promise<Finding[]> {
  const opened = await tx.$queryRaw<(Row.Incident & { openingId: string })[]>`
    SELECT * FROM "Incident" i WHERE i."openingId" IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM "Alert" a WHERE a.key = 'incident_opened:' || i."openingId")
    ORDER BY i."openingId" LIMIT ${INCIDENTS_A_ROUND}`;
  return opened.map((incident) => ({
    kind: "incident_opened",
    which: incident.openingId,
    message: (incident.acknowledgedAt ? "Reopened. " : "") + describeIncident(incident),
    project: incident.project,
    model: incident.toModel,
    incidentId: incident.id,
  }));
}

async function findStalls(tx: Tx): Promise<Finding[]> {
  const projects = await tx.lease.groupBy({
    by: ["project"],
    where: { ending: null, nudgedAt: { not: null } },
    _count: true,
    _max: { activeAt: true, agent: true },
  });
  return projects.map(({ project, _count: count, _max: { activeAt, agent } }) => ({
    kind: "agents_stalled",
    which: `${hourOf(activeAt)}:${project}`,
    message: `In the project "${project}", the agent "${agent}" ${count > 1 ? `and ${count - 1} more have` : "has"} stalled.`,
    project,
  }));
}

async function findParked(tx: Tx): Promise<Finding[]> {
  const projects = await tx.task.groupBy({
    by: ["project"],
    where: { state: "parked" },
    _count: true,
    _max: { updatedAt: true, title: true },
  });
  return projects.map(({ project, _count: count, _max: { updatedAt, title } }) => ({
    kind: "tasks_parked",
    which: `${hourOf(updatedAt)}:${project}`,
    message: `In the project "${project}", the task "${title}" ${count > 1 ? `and ${count - 1} more are` : "is"} parked, with no attempts left.`,
    project,
  }));
}

/** A new address suspends all of a provider's models at once. A charge raises an alert of its own. */
function findSuspended({ models }: Policy): Finding[] {
  const suspended = [...models.values()].filter(
    ({ laneReason }) => laneReason === "address_changed" || laneReason === "listed_price",
  );
  const causes = groupBy(suspended, ({ id, laneReason, row, provider }) =>
    laneReason === "listed_price"
      ? `${row.verifiedOn}:${id}`
      : `${provider.row.name}:${provider.row.baseUrl}`,
  );
  return [...causes].flatMap(([which, [first, ...others]]) => {
    if (!first) return [];
    const who =
      others.length > 0 ? `${first.id} and ${others.length} more now count` : `${first.id} now counts`;
    const message = `${who} as paid. ${LANE_REASONS[first.laneReason]}`;
    return { kind: "lane_suspended", which, message, model: first.id };
  });
}

function findOldHolds({ holds }: Policy, nowMs: number): Finding[] {
  return holds
    .filter((hold) => isOld(hold, nowMs))
    .map((hold) => ({
      kind: "hold_old",
      which: hold.id,
      message: `${hold.placedBy} has held ${describeTarget(hold)} for over a day: ${hold.reason}`,
      project: hold.project,
    }));
}

/** Reads what is wrong from the store, so that nothing is missed while a server is down. */
export async function raiseNotices({ db, clock }: Core, policy: Policy, alerts: Alerts): Promise<void> {
  const stored = await Promise.all([findIncidents, findStalls, findParked].map((find) => find(db.prisma)));
  for (const finding of [...stored.flat(), ...findSuspended(policy), ...findOldHolds(policy, clock.now())])
    alerts.raise(finding);
  await alerts.write();
}
