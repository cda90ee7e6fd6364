import { Problem } from "@/common/errors";
import { type EntryChange, subjectOf } from "@/common/registry/changes";
import type { Actor } from "@/server/access/actor";
import type { AuditFacts } from "@/server/access/audit";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { type Plan, type Proposal, planPatch } from "./plan";
import type { Registry } from "./rows";
import { readRegistry, writeChanges } from "./store";

function toAudit({ section, id, type, fields, effectiveLane }: EntryChange): AuditFacts {
  const side = (when: "before" | "after") => ({
    ...Object.fromEntries(fields.map((field) => [field.field, field[when]])),
    effectiveLane: effectiveLane?.[when],
  });
  return {
    subject: subjectOf(section, id),
    before: type === "added" ? null : side("before"),
    after: type === "removed" ? null : side("after"),
  };
}

/** Writes a proposal, all or nothing. With a preview's `digest`, it writes only what that preview showed. */
export function applyPatch(
  core: Core,
  actor: Actor,
  action: "registry.import" | "registry.edit" | "registry.discover",
  proposal: Proposal | ((before: Registry) => Proposal),
  digest?: string,
): Promise<Plan> {
  return change(core, actor, { action, permission: "policy:manage", topic: "registry" }, async (tx) => {
    const before = await readRegistry(tx);
    const plan = await planPatch(
      core,
      tx,
      before,
      typeof proposal === "function" ? proposal(before) : proposal,
    );
    if (digest !== undefined && digest !== plan.digest)
      throw new Problem(
        "conflict",
        "The registry has changed since this was previewed, so nothing was applied. Review it again.",
      );
    await writeChanges(core.db, tx, plan.after, plan.changes);
    return { result: plan, audit: plan.changes.map(toAudit) };
  });
}
