import { Problem } from "@/common/errors";
import { describeTarget } from "@/common/holds";
import { ENDINGS, type Ending } from "@/common/tasks";
import type { Row, Tx } from "@/server/db/types";

type Ended = Pick<Row.Lease, "ending" | "holdId">;

export function leaseLost(ending?: Ending | null): Problem {
  const cause = ending ? `the execution ${ENDINGS[ending]}` : "it has ended, or never existed";
  return new Problem("lease_lost", `This lease is lost: ${cause}. Stop working on its task.`);
}

export function leaseLostTo(hold: Row.Hold): Problem {
  // No id: some clients retry any error that contains a number like 500.
  const target = hold.scope === "task" ? "its task" : describeTarget(hold);
  return new Problem(
    "lease_lost",
    `This lease is lost: ${hold.placedBy} placed a hold on ${target}. Stop working on its task. Reason: ${hold.reason}`,
  );
}

/** Returns what to tell the holder of each of these leases. One hold can have ended thousands, so it reads once. */
export async function explainLosses(tx: Tx, leases: Ended[]): Promise<(lease: Ended) => Problem> {
  const ids = [...new Set(leases.flatMap(({ holdId }) => holdId ?? []))];
  const holds = ids.length > 0 ? await tx.hold.findMany({ where: { id: { in: ids } } }) : [];
  return ({ ending, holdId }) => {
    const hold = holds.find(({ id }) => id === holdId);
    return hold ? leaseLostTo(hold) : leaseLost(ending);
  };
}

export async function explainLoss(tx: Tx, lease: Ended): Promise<Problem> {
  return (await explainLosses(tx, [lease]))(lease);
}
