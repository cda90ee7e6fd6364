import { createHash } from "node:crypto";
import { Problem } from "@/common/errors";
import { MAX_TOOLS } from "@/common/hints/fields";
import { countLanes, type EntryChange, type LaneCounts } from "@/common/registry/changes";
import { MAX_ENTRIES, MAX_MODELS, type Patch, patchSchema } from "@/common/registry/patch";
import type { Core } from "@/server/access/core";
import type { Tx } from "@/server/db/types";
import { checkPatch, type PatchFault } from "./check-patch";
import { diffRegistry, effectiveLanes } from "./diff";
import { mergePatch, movedModels } from "./merge-patch";
import { refuseClashes } from "./refuse-clashes";
import { refuseOrphanedPins } from "./refuse-orphaned-pins";
import type { Registry } from "./rows";

/** A patch, and how its source words a refusal. A file names lines; a form needs none. */
export interface Proposal {
  patch: Patch;
  /** The reason to refuse the patch, given what is wrong between its entries. Empty when there is none. */
  refusal(faults: PatchFault[]): string;
}

/** A patch that has no lines to name. */
export function propose(patch: Partial<Patch>): Proposal {
  return {
    patch: { ...patchSchema.parse({}), ...patch },
    refusal: (faults) => faults.map(({ message }) => message).join("\n"),
  };
}

export interface Plan {
  after: Registry;
  changes: EntryChange[];
  /** By effective lane, for the whole registry afterwards. */
  lanes: LaneCounts;
  /** The models whose lane a change of address suspends, unless the patch reconfirms them. */
  moved: string[];
  /** Stands for `changes`, so that what is applied can be held to what was reviewed. */
  digest: string;
}

export function today({ clock }: Core): string {
  return new Date(clock.now()).toISOString().slice(0, 10);
}

/** What a proposal would do to the registry. Previews show it, and `applyPatch` writes it. */
export async function planPatch(core: Core, tx: Tx, before: Registry, proposal: Proposal): Promise<Plan> {
  const { patch, refusal } = proposal;
  await refuseClashes(tx, before, patch);
  await refuseOrphanedPins(tx, patch);
  const after = mergePatch(before, patch, today(core), core.config.secret);
  const refused = refusal(checkPatch(before, patch, after));
  if (refused) throw new Problem("invalid", refused);
  if (after.models.size > MAX_MODELS || Math.max(after.providers.size, after.chains.size) > MAX_ENTRIES)
    throw new Problem(
      "too_large",
      `The registry holds at most ${MAX_MODELS} models, ${MAX_ENTRIES} providers and ${MAX_ENTRIES} chains.`,
    );
  if (after.tools.size > MAX_TOOLS || after.executors.size > MAX_ENTRIES)
    throw new Problem(
      "too_large",
      `The registry holds at most ${MAX_TOOLS} tools and ${MAX_ENTRIES} executors.`,
    );
  const changes = diffRegistry(before, after);
  const lanes = countLanes([...effectiveLanes(after).values()].map(({ lane }) => lane));
  const digest = createHash("sha256").update(JSON.stringify(changes)).digest("base64url");
  return { after, changes, lanes, moved: movedModels(before, after), digest };
}
