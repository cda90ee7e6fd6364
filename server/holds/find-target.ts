import { Problem } from "@/common/errors";
import { didYouMean } from "@/common/near-names";
import { requireProject } from "@/server/access/require-project";
import { requireTask } from "@/server/access/require-task";
import type { Row, Tx } from "@/server/db/types";

export interface AskedTarget {
  scope: Row.Hold["scope"];
  project?: string;
  agent?: string;
  taskId?: string;
}

export type Target = Pick<Row.Hold, "scope" | "project" | "agent"> & { taskId?: string };

const MAX_NAMES_COMPARED = 5000;

async function findAgent(tx: Tx, name: string, project: string | undefined): Promise<Row.Agent> {
  const found = await tx.agent.findMany({ where: { project, name }, orderBy: { project: "asc" } });
  const [agent] = found;
  if (agent && found.length === 1) return agent;
  if (agent) {
    const projects = found.map((each) => each.project).join(", ");
    throw new Problem(
      "invalid",
      `Several projects have an agent named "${name}": ${projects}. Name the project too.`,
    );
  }
  const others = await tx.agent.findMany({
    where: { project },
    select: { name: true },
    take: MAX_NAMES_COMPARED,
  });
  const near = didYouMean(name, new Set(others.map((other) => other.name)));
  throw new Problem("not_found", `No agent${project ? ` of "${project}"` : ""} is named "${name}".${near}`);
}

/** What a hold would cover. A hold on a misspelt name would stop nothing, so an unknown name is an error. */
export async function findTarget(tx: Tx, { scope, project, agent, taskId }: AskedTarget): Promise<Target> {
  if (scope === "task" && taskId && !project && !agent)
    return { scope, project: (await requireTask(tx, taskId)).project, agent: null, taskId };
  if (scope === "task" || taskId)
    throw new Problem("invalid", 'A hold on a task has the scope "task", and names only the task.');
  if (project) await requireProject(tx, project);
  if (scope === "fleet" && !project && !agent) return { scope, project: null, agent: null };
  if (scope === "project" && project && !agent) return { scope, project, agent: null };
  if (scope === "agent" && agent)
    return { scope, project: (await findAgent(tx, agent, project)).project, agent };
  const names = { fleet: "no project and no agent", project: "a project and no agent", agent: "an agent" };
  throw new Problem("invalid", `A hold with the scope "${scope}" names ${names[scope]}.`);
}
