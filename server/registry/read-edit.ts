import type { Patch } from "@/common/registry/patch";
import type { Proposal } from "./plan";

type ModelEdit = Patch["models"][number]["set"];

/** Setting a lane, even to the one that it has, verifies it. Nothing else touches a suspension. */
function verified({ suspension, ...set }: ModelEdit, today: string): ModelEdit {
  if (set.lane === undefined) return set;
  // Under a paid lane a suspension lies dormant, and wakes if an old file makes the model free again.
  const lifted = set.lane && set.lane !== "paid" ? { suspension: null } : {};
  return { verifiedOn: set.lane && today, ...set, ...lifted };
}

/** A person's own edit, from a form or the command line. */
export function readEdit(patch: Patch, today: string): Proposal {
  return {
    patch: { ...patch, models: patch.models.map((entry) => ({ ...entry, set: verified(entry.set, today) })) },
    refusal: (faults) => faults.map(({ message }) => message).join("\n"),
  };
}
