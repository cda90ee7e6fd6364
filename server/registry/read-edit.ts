import type { Patch } from "@/common/registry/patch";
import type { Proposal } from "./plan";

/** A person's own edit. Setting a lane, even to the one that it has, verifies it and lifts its suspension. */
export function readEdit(patch: Patch, today: string): Proposal {
  const models = patch.models.map(({ set: { suspension, ...set }, ...entry }) => ({
    ...entry,
    set: set.lane === undefined ? set : { verifiedOn: set.lane && today, ...set, suspension: null },
  }));
  return {
    patch: { ...patch, models },
    refusal: (faults) => faults.map(({ message }) => message).join("\n"),
  };
}
