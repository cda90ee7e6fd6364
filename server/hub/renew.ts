import type { Problem } from "@/common/errors";
import type { Core } from "@/server/access/core";
import { explainLosses, leaseLost } from "@/server/access/lease-lost";
import type { Row } from "@/server/db/types";
import { type LeaseUse, refuseStranger } from "./lease-use";
import type { Presence } from "./presence";

export interface Renewal extends LeaseUse {
  /** A sign of work comes with it. */
  isActive: boolean;
}

export type Renewed = Pick<Row.Lease, "id" | "hash" | "taskId" | "project" | "agent" | "nudges" | "nudgedAt">;

/** Renews, in one statement, the leases that are live and their callers' own. */
async function writeRenewals({ db, clock }: Core, renewals: Renewal[]): Promise<Renewed[]> {
  const { isAnyOf, forUpdate, now } = db.sql;
  const active = isAnyOf(renewals.filter(({ isActive }) => isActive).map(({ hash }) => hash));
  const holders = renewals.map(
    ({ hash, caller: { grant } }) => `${hash}\n${grant.project}\n${grant.agent ?? ""}`,
  );
  const rows = await db.prisma.$queryRaw<Renewed[]>`
    UPDATE "Lease" SET "renewedAt" = ${now(clock)},
      "activeAt" = CASE WHEN hash ${active} THEN ${now(clock)} ELSE "activeAt" END,
      "nudgedAt" = CASE WHEN hash ${active} THEN NULL ELSE "nudgedAt" END
    WHERE id IN (
      SELECT id FROM "Lease" WHERE hash ${isAnyOf(renewals.map(({ hash }) => hash))} AND "liveTaskId" IS NOT NULL
        AND (hash || ${"\n"} || project || ${"\n"} ${isAnyOf(holders)}
          OR hash || ${"\n"} || project || ${"\n"} || agent ${isAnyOf(holders)})
      ORDER BY "taskId" ${forUpdate})
    RETURNING id, hash, "taskId", project, agent, nudges, "nudgedAt"`;
  // SQLite does not type the columns of a RETURNING.
  return rows.map((row) => ({
    ...row,
    nudges: Number(row.nudges),
    nudgedAt: row.nudgedAt && new Date(Number(row.nudgedAt)),
  }));
}

/** A renewal is on disk before it is confirmed, so an agent never trusts a lease for longer than the hub does. */
export async function renewLeases(
  core: Core,
  presence: Presence,
  renewals: Renewal[],
): Promise<(Renewed | Problem)[]> {
  const renewed = new Map((await writeRenewals(core, renewals)).map((lease) => [lease.hash, lease]));
  const missed = renewals.map(({ hash }) => hash).filter((hash) => !renewed.has(hash));
  const stored =
    missed.length > 0
      ? await core.db.prisma.lease.findMany({ where: { hash: { in: missed } }, omit: { result: true } })
      : [];
  const refused = new Map(stored.map((lease) => [lease.hash, lease]));
  const explain = await explainLosses(core.db.prisma, stored);

  return renewals.map(({ caller, hash }) => {
    const live = renewed.get(hash);
    if (live) return refuseStranger(caller, live) ?? live;
    const lease = refused.get(hash);
    if (!lease) return leaseLost();
    const refusal = refuseStranger(caller, lease);
    if (!refusal && lease.holdId) presence.toldOfHolds(lease, [lease.holdId]);
    return refusal ?? explain(lease);
  });
}
