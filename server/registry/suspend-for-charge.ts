import { SYSTEM } from "@/server/access/actor";
import { type ChangeKind, change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import type { Tx } from "@/server/db/types";

const KIND: ChangeKind = { action: "registry.suspend", permission: "policy:manage", topic: "registry" };

async function findSuspendable(tx: Tx, id: string) {
  const model = await tx.model.findUnique({ where: { id } });
  return model?.lane && model.lane !== "paid" && model.suspension !== "charged" ? model : undefined;
}

/** Makes a free or local model paid until a person sets its lane again. False when there was nothing to do. */
export async function suspendForCharge(core: Core, modelId: string): Promise<boolean> {
  // Every charged call comes here, and a change costs a policy revision even when it writes nothing.
  if (!(await findSuspendable(core.db.prisma, modelId))) return false;
  return change(core, SYSTEM, KIND, async (tx) => {
    const model = await findSuspendable(tx, modelId);
    if (!model) return { result: false, audit: [] };
    const after = { suspension: "charged" } as const;
    await tx.model.update({ where: { id: modelId }, data: after });
    return { result: true, audit: [{ subject: modelId, before: { suspension: model.suspension }, after }] };
  });
}
