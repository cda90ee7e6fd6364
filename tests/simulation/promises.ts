import { isDeepStrictEqual } from "node:util";

const PROMISES = { 4: "A hold binds", 5: "A task has one live lease and one result" };

export function promise(number, isKept, breach) {
  if (!isKept) throw new Error(`${PROMISES[number]}, but ${breach}.`);
}

/** Written apart from the product's own rule, so that the two can disagree. There is one project. */
export function covers({ scope, agent, taskId }, execution) {
  return { fleet: true, project: true, agent: agent === execution.agent, task: taskId === execution.taskId }[
    scope
  ];
}

/** Checks the database between rounds, and returns what the next round may take as settled. */
export async function checkPromises(world, before) {
  const { prisma } = world.servers[0];
  // One statement's view, since the servers' own sweeps go on.
  const rows = await prisma.$queryRaw`
    SELECT l.hash, l."taskId", l.agent, l.ending, l.result, l."renewedAt", l."endedAt", t.state, t.result AS "taskResult"
    FROM "Lease" l JOIN "Task" t ON t.id = l."taskId"`;
  const standing = await prisma.hold.findMany({ where: { releasedAt: null } });
  const idsOf = (holds) => new Set(Array.from(holds, ({ id }) => id));
  promise(4, isDeepStrictEqual(idsOf(standing), idsOf(world.holds)), "a hold was lifted by nobody");

  const ended = new Map();
  for (const { state, taskResult, ...lease } of rows) {
    const others = rows.filter(({ taskId, hash }) => taskId === lease.taskId && hash !== lease.hash);
    promise(
      5,
      (state === "running") === [lease, ...others].some(({ ending }) => !ending),
      "a task and its leases disagree",
    );
    if (!lease.ending) {
      promise(
        5,
        others.every(({ ending }) => ending),
        "a task has two live leases",
      );
      promise(
        4,
        !standing.some((hold) => hold.mode === "stop" && covers(hold, lease)),
        "a lease outlived a hold",
      );
      continue;
    }
    ended.set(lease.hash, lease);
    promise(
      5,
      isDeepStrictEqual(lease, before.ended.get(lease.hash) ?? lease),
      "a lost lease was written to",
    );
    if (lease.ending !== "completed") continue;
    promise(
      5,
      others.every(({ ending }) => ending !== "completed"),
      "a task was completed twice",
    );
    promise(
      5,
      state === "completed" && taskResult === JSON.stringify(lease.hash),
      "an accepted result was replaced",
    );
  }
  return { holds: [...world.holds], ended };
}
