import type { Core } from "@/server/access/core";
import { type AskedTarget, findTarget } from "./find-target";

const ACTIVE_WITHIN_MS = 60_000;

/** What a hold on this target would stop. An active agent is one heard from in the last minute. */
export async function countCovered({ db: { prisma }, clock }: Core, asked: AskedTarget) {
  const target = await findTarget(prisma, asked);
  const project = target.project ?? undefined;
  const where = { project, name: target.agent ?? undefined };
  const [projects, agents, activeAgents] = await Promise.all([
    prisma.project.count({ where: { name: project } }),
    prisma.agent.count({ where }),
    prisma.agent.count({
      where: { ...where, lastSeenAt: { gte: new Date(clock.now() - ACTIVE_WITHIN_MS) } },
    }),
  ]);
  return { projects, agents, activeAgents };
}
