import type { Lane } from "@/common/lanes";
import { toUsd } from "@/common/money";
import type { Actor } from "@/server/access/actor";
import { change } from "@/server/access/change";
import type { Core } from "@/server/access/core";
import { requireProject } from "@/server/access/require-project";
import { mintToken } from "@/server/access/tokens";
import { newId } from "@/server/db/ids";

const KIND = { action: "run.start", permission: "keys:manage", topic: "runs" } as const;

export interface NewRun {
  project: string;
  agent: string | null;
  program: string;
  ceiling: Lane;
  budgetNanos: bigint | null;
  creatorHash: string;
  creatorKeyId: string | null;
}

export function runSubject(id: string): string {
  return `run ${id}`;
}

/** Only the result holds the run's key and the token that controls it. */
export function startRun(core: Core, actor: Actor, run: NewRun) {
  return change(core, actor, KIND, async (tx, now) => {
    const { project, agent, program, ceiling, budgetNanos, creatorKeyId } = run;
    const budgetUsd = budgetNanos === null ? null : toUsd(budgetNanos);
    await requireProject(tx, project);
    const id = newId(now.getTime());
    const key = mintToken("run");
    const control = mintToken("control");
    const renewedAt = await core.db.now(tx, core.clock);
    const secrets = { hash: key.hash, controlHash: control.hash };
    await tx.run.create({
      data: { ...run, ...secrets, id, createdBy: actor.name, startedAt: now, renewedAt },
    });
    return {
      result: { id, key: key.token, controlToken: control.token },
      audit: [
        {
          subject: runSubject(id),
          after: { project, agent, program, ceiling, budgetUsd, key: creatorKeyId },
        },
      ],
    };
  });
}
