import { type Actor, authorize } from "@/server/access/actor";
import type { Core } from "@/server/access/core";
import type { Row } from "@/server/db/types";
import { termsOf } from "./budget-findings";

async function close({ db, clock, events }: Core, ids: string[], closedBy: string | null): Promise<void> {
  if (ids.length === 0) return;
  const data = { closedAt: new Date(clock.now()), closedBy };
  await db.prisma.alert.updateMany({ where: { id: { in: ids }, closedAt: null }, data });
  events.announce("alerts");
}

/** For everyone. The finding is not raised again. */
export function dismissAlerts(core: Core, actor: Actor, ids: string[]): Promise<void> {
  authorize(actor, "alerts:dismiss");
  return close(core, ids, actor.name);
}

/**
 * Closes the alerts whose cause has been dealt with, or that a newer one repeats. `open` is newest first.
 * It asks the database, since this replica's policy may be older than an alert.
 */
export async function closeSettled(core: Core, open: Row.Alert[], hasUnverified: boolean): Promise<void> {
  if (open.length === 0) return;
  const { prisma } = core.db;
  const [budgets, suspended] = await Promise.all([
    prisma.budget.findMany(),
    prisma.model.findMany({
      where: { id: { in: open.flatMap(({ model }) => model ?? []) }, suspension: "charged" },
    }),
  ]);
  const keys = new Set(open.map(({ key }) => key));
  const hasBudget = (key: string) => budgets.some((budget) => key.endsWith(termsOf(budget)));

  const subjectOf = ({ kind, project, model }: Row.Alert) => `${kind}\n${model ?? project ?? ""}`;
  const newest = new Map(open.toReversed().map((alert) => [subjectOf(alert), alert]));

  function stands(alert: Row.Alert): boolean {
    const { kind, key, model } = alert;
    if (newest.get(subjectOf(alert)) !== alert) return false;
    if (kind === "budget_low") return hasBudget(key) && !keys.has(key.replace(kind, "budget_exhausted"));
    if (kind === "budget_exhausted") return hasBudget(key);
    if (kind === "free_model_charged") return suspended.some(({ id }) => id === model);
    return kind !== "lanes_unverified" || hasUnverified;
  }
  await close(
    core,
    open.flatMap((alert) => (stands(alert) ? [] : alert.id)),
    null,
  );
}
