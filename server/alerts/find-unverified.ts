import { isUnverified, VERIFIED_FOR_DAYS } from "@/common/registry/unverified";
import type { Tx } from "@/server/db/types";
import type { Policy } from "@/server/routing/policy";
import type { Finding } from "./alerts";

/** One finding for all such lanes, named after the oldest. Only a file leaves a lane undated: it counts from the first import. */
export async function findUnverified(tx: Tx, policy: Policy, nowMs: number): Promise<Finding | undefined> {
  const doubtful = [...policy.models.values()].filter(({ lane, row }) => isUnverified(lane, row, nowMs));
  if (doubtful.length === 0) return undefined;
  const firstImport = await tx.auditEntry.findFirst({
    where: { action: "registry.import" },
    orderBy: { id: "asc" },
  });
  const importedOn = firstImport?.at.toISOString().slice(0, 10) ?? "";
  const [oldest, ...others] = doubtful
    .map(({ lane, row }) => ({ ...row, lane, verifiedOn: row.verifiedOn ?? importedOn }))
    .filter((model) => isUnverified(model.lane, model, nowMs))
    .sort((a, b) => a.verifiedOn.localeCompare(b.verifiedOn));
  if (!oldest) return undefined;
  const lanes =
    others.length > 0 ? `lanes of ${oldest.id} and ${others.length} more have` : `lane of ${oldest.id} has`;
  return {
    kind: "lanes_unverified",
    which: oldest.verifiedOn,
    message: `The ${lanes} not been verified for ${VERIFIED_FOR_DAYS} days.`,
  };
}
