import { isDearer, type Lane } from "@/common/lanes";
import { type Actor, authorize } from "@/server/access/actor";
import { change } from "@/server/access/change";
import { type Core, FLEET } from "@/server/access/core";
import { type Funding, writeBudget } from "./set-budget";
import { staleEdit } from "./stale-edit";

const KIND = { action: "fleet.ceiling", permission: "ceilings:tighten", topic: "projects" } as const;
const SUBJECT = "fleet";

/** `expected` is the ceiling that the author saw. */
export function setFleetCeiling(
  core: Core,
  actor: Actor,
  { ceiling, expected, budget, expectedBudget }: Funding & { ceiling: Lane; expected?: Lane },
) {
  return change(core, actor, KIND, async (tx) => {
    const { ceiling: previous } = await tx.fleet.findUniqueOrThrow({ where: FLEET });
    const result = { ceiling, previous };
    const budgetAudit = await writeBudget(tx, actor, { budget, expected: expectedBudget });
    if (previous === ceiling) return { result, audit: budgetAudit };
    if (expected && previous !== expected)
      throw await staleEdit(
        tx,
        KIND.action,
        SUBJECT,
        `changed the fleet's ceiling from ${expected} to ${previous}`,
      );
    if (isDearer(ceiling, previous)) authorize(actor, "policy:manage");

    await tx.fleet.update({ where: FLEET, data: { ceiling } });
    return {
      result,
      audit: [{ subject: SUBJECT, before: { ceiling: previous }, after: { ceiling } }, ...budgetAudit],
    };
  });
}
