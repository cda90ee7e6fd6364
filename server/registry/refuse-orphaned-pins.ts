import { Problem } from "@/common/errors";
import type { Patch } from "@/common/registry/patch";
import type { Tx } from "@/server/db/types";

/** A pin left behind would come back, unreviewed, with the next chain of that name. */
export async function refuseOrphanedPins(tx: Tx, patch: Patch): Promise<void> {
  const removed = patch.chains.filter(({ set }) => set === null).map(({ id }) => id);
  const pin = removed.length > 0 && (await tx.pin.findFirst({ where: { chain: { in: removed } } }));
  if (pin)
    throw new Problem(
      "invalid",
      `The project "${pin.project}" pins ${pin.model} on ${pin.chain}. Remove that pin first.`,
    );
}
