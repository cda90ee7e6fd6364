import { describeTarget } from "@/common/holds";
import type { AuditFacts } from "@/server/access/audit";
import type { Row, Tx } from "@/server/db/types";

/** Moves a hold into history. `releasedBy` is null for one that expired. */
export async function endHold(
  tx: Tx,
  id: string,
  ending: Pick<Row.Hold, "releasedAt" | "releasedBy">,
): Promise<{ hold: Row.Hold; audit: AuditFacts }> {
  const hold = await tx.hold.update({ where: { id }, data: ending });
  const { mode, reason, placedBy } = hold;
  return { hold, audit: { subject: describeTarget(hold), before: { id, mode, reason, placedBy } } };
}
