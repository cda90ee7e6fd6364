import type { Lane } from "@/common/lanes";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import { mintToken } from "@/server/access/tokens";
import { newId } from "@/server/db/ids";

const KIND = { action: "key.create", permission: "keys:manage", topic: "keys" } as const;

interface NewKey {
  project: string;
  agent?: string | null;
  executor?: string | null;
  ceiling?: Lane | null;
}

/** Makes a project key or, with `agent`, an agent key and its agent. Only the result holds the key itself. */
export function createKey(core: Core, actor: Actor, grant: NewKey) {
  return change(core, actor, KIND, async (tx, now) => {
    const { project, agent } = grant;
    await requireProject(tx, project);
    const id = newId(now.getTime());
    const { token, hash, prefix } = mintToken(agent ? "agent" : "project");
    await tx.key.create({ data: { ...grant, id, hash, prefix, createdAt: now, createdBy: actor.name } });
    if (agent)
      await tx.agent.upsert({
        where: { project_name: { project, name: agent } },
        create: { project, name: agent, createdAt: now },
        // Not empty, so that it is one statement and cannot race the agent's first call.
        update: { name: agent },
      });
    return { result: { id, key: token }, audit: [{ subject: prefix, after: { id, ...grant } }] };
  });
}
