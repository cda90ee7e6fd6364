import type { Patch } from "@/common/registry/patch";
import { type Proposal, propose } from "./plan";

type ModelEdit = Patch["models"][number]["set"];

/** Setting a lane, even to the one that it has, verifies it. Nothing else touches a suspension. */
function verified({ suspension, ...set }: ModelEdit, today: string): ModelEdit {
  if (set.lane === undefined) return set;
  // Under a paid lane a suspension lies dormant, and wakes if an old file makes the model free again.
  const lifted = set.lane && set.lane !== "paid" ? { suspension: null } : {};
  return { verifiedOn: set.lane && today, ...set, ...lifted };
}

/** A person's quarantine outlasts a relisting. A vanished model that they restore keeps its date, and so stays restored. */
function owned(set: ModelEdit): ModelEdit {
  return set.status === "quarantined" ? { vanishedOn: null, ...set } : set;
}

/** A person's own edit, from a form or the command line. */
export function readEdit(patch: Patch, today: string): Proposal {
  const models = patch.models.map((entry) => ({ ...entry, set: owned(verified(entry.set, today)) }));
  return propose({ ...patch, models });
}
