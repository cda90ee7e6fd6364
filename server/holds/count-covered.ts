import type { Core } from "@/server/access/core";
import { covers, type HoldTarget } from "./active-holds";
import { type AskedTarget, findTarget } from "./find-target";

const ACTIVE_WITHIN_MS = 60_000;

/** What a hold on this target would stop. An active agent is one heard from in the last minute. */
export async function countCovered(
  { db: { prisma, isShared }, clock }: Core,
  asked: AskedTarget,
  callers: HoldTarget[],
) {
  const target = await findTarget(prisma, asked);
  const project = target.project ?? undefined;
  const agent = target.agent ?? undefined;
  const live = { ending: null, project, agent, liveTaskId: target.taskId };
  const runner = target.taskId && ((await prisma.lease.findFirst({ where: live }))?.agent ?? "");
  const where = { project, name: runner ?? agent };
  const [runningTasks, projects, agents, activeAgents] = await Promise.all([
    prisma.lease.count({ where: live }),
    prisma.project.count({ where: { name: project } }),
    prisma.agent.count({ where }),
    prisma.agent.count({
      where: { ...where, lastSeenAt: { gte: new Date(clock.now() - ACTIVE_WITHIN_MS) } },
    }),
  ]);
  const runningCalls = callers.filter((caller) => covers(target, caller)).length;
  // Other replicas' calls are not among `callers`.
  return { projects, agents, activeAgents, runningTasks, runningCalls, mayBeMoreCalls: isShared };
}
