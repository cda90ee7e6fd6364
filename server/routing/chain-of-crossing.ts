import type { Tx } from "@/server/db/types";
import { getCrossing } from "@/server/ledger/queries/get-crossing";
import type { Policy } from "./policy";
import { findTarget } from "./resolve";

/** The chain that a crossing's call asked for. A reported crossing has no call: then one that holds both its models. */
export async function chainOfCrossing(tx: Tx, policy: Policy, id: string): Promise<string | null> {
  const { callId, fromModel, toModel } = await getCrossing(tx, id);
  const call = callId && (await tx.call.findUnique({ where: { id: callId }, select: { requested: true } }));
  const target = call && findTarget(policy, call.requested);
  const chain = [...policy.chains.values()].find((each) =>
    call ? each === target : [fromModel, toModel].every((id) => each.models.some((model) => model.id === id)),
  );
  return chain?.name ?? null;
}
