import { Problem } from "@/common/errors";
import { didYouMean } from "@/common/near-names";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import { staleEdit } from "./stale-edit";

const KIND = { action: "pin.set", permission: "policy:manage", topic: "projects" } as const;

interface PinSetting {
  project: string;
  agent?: string | null;
  chain: string;
  /** Null removes the pin. */
  model: string | null;
  /** The pin that the author saw, or null if they saw none. */
  expected?: string | null;
}

function requireAmong(known: string[], name: string, what: string): void {
  if (!known.includes(name))
    throw new Problem("not_found", `The registry has no ${what} "${name}".${didYouMean(name, known)}`);
}

/** Puts a model in front of a chain, for a project or one of its agents. A ceiling still filters it. */
export function setPin(core: Core, actor: Actor, { project, agent, chain, model, expected }: PinSetting) {
  return change(core, actor, KIND, async (tx) => {
    await requireProject(tx, project);
    const key = { project, agent: agent ?? "", chain };
    const where = { project_agent_chain: key };
    const subject = `${chain} for ${agent ? `${project}/${agent}` : project}`;
    const previous = (await tx.pin.findUnique({ where }))?.model ?? null;
    const result = { model, previous };
    if (previous === model) return { result, audit: [] };
    if (expected !== undefined && previous !== expected)
      throw await staleEdit(
        tx,
        KIND.action,
        subject,
        `${previous ? `pinned ${previous}` : "removed the pin"} on ${subject}`,
      );

    if (model === null) await tx.pin.delete({ where });
    else {
      requireAmong(
        (await tx.chain.findMany()).map(({ name }) => name),
        chain,
        "chain",
      );
      requireAmong(
        (await tx.model.findMany({ select: { id: true } })).map(({ id }) => id),
        model,
        "model",
      );
      await tx.pin.upsert({ where, create: { ...key, model }, update: { model } });
    }
    return {
      result,
      audit: [{ subject, before: previous && { model: previous }, after: model && { model } }],
    };
  });
}
