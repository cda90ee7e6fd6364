import { toUsd } from "@/common/money";
import { packagePath } from "@/common/package-root";
import { hubClient } from "@/tests/support/hub";
import { scratchFolder } from "@/tests/support/storage";
import { supervise } from "../parts/supervise";
import { administer, CENT } from "./administer";
import { noteEnding, planCall, probe } from "./traffic";

const PAID = { chain: "paid", wire: "chat" };

/** Every task's budget pays for one of its calls. */
export async function addTask(site, dice, round) {
  const [ceiling, limitNanos] = [round % 3 === 1 ? "free" : undefined, (3n * CENT) / 2n];
  const input = JSON.stringify({ ceiling, calls: [PAID, planCall(dice), PAID] });
  const task = {
    project: "work",
    title: "Call",
    clientKey: `task ${round}`,
    input,
    ceiling,
    budgetUsd: toUsd(limitNanos),
  };
  const { id } = await administer(
    site,
    dice,
    "task.add",
    (api) => api.tasks.add.mutate(task),
    ({ id }) => ({ mention: id, isStored: (ledger) => ledger.task.some((row) => row.id === id) }),
  );
  site.journal.allow(`task:${id}`, limitNanos);
}

/** Finishes a lease on every server, against its own worker, as a twin of that worker would. */
async function rival(site, dice, workerKey, { taskId, leaseToken, caller }) {
  const { journal } = site;
  async function finishOn(server) {
    const result = { leaseToken, rival: server.name };
    const hub = hubClient(server.url, workerKey);
    const { status } = await hub.finish({ leaseToken, outcome: "completed", result }).catch(() => ({}));
    if (status === 409) journal.count("finishes refused to a lost lease");
    if (status !== 200) return;
    journal.count("rival finishes");
    journal.finishes.push({ taskId, leaseToken });
    const covers = ({ credential }) => credential === leaseToken;
    journal.ban("a lease's end", server, { covers, refusal: /lease_lost/ });
  }
  await dice.pause(0, 800);
  await Promise.all(site.servers.map(finishOn));
  await probe(site, { ...caller, key: leaseToken });
}

/**
 * Claims a task without a worker, and spends on every server at once. Every other time it gives the task back
 * before it tries to finish it, while a worker may have taken it up.
 */
export async function raceOnTask(site, dice, round) {
  const { key, ...racer } = site.callers.racer;
  const hub = hubClient(dice.pick(site.servers).url, key);
  const { task, leaseToken } = await hub.claim().catch(() => ({}));
  if (!task) return;
  const ceilings = { task: JSON.parse(task.input).ceiling };
  const caller = { ...racer, credential: leaseToken, accounts: [`task:${task.id}`], ceilings };
  await Promise.all([1, 2, 3].map(() => probe(site, { ...caller, key: leaseToken })));
  if (round % 2) await hub.finish({ leaseToken, outcome: "given_back" }).catch(() => {});
  await rival(site, dice, key, { taskId: task.id, leaseToken, caller });
}

/** A real `lanekeeper worker`. Its `rivals` are promises. */
export function startWorker(site, dice, server, { key, project, agent }) {
  const { journal } = site;
  const rivals = [];
  const env = {
    LANEKEEPER_URL: server.url,
    LANEKEEPER_KEY: key,
    TMPDIR: scratchFolder(),
    CHAOS_WORKER: JSON.stringify({
      project,
      agent,
      server: server.name,
      ceilings: { server: server.ceiling },
    }),
  };
  const executor = [process.execPath, packagePath("tests", "chaos", "load", "executor.mjs")];
  const running = supervise(
    [...site.cli, "worker", "--", ...executor],
    { env },
    {
      onLine(line) {
        const { started, ended } = JSON.parse(line);
        if (ended) return noteEnding(site, ended);
        journal.count("executions");
        journal.emit(`execution by ${agent}`);
        if (dice.chance(0.3)) rivals.push(rival(site, dice, key, started));
      },
      onExit: (how) => journal.violations.push(`the worker ${agent} crashed with ${how}`),
    },
  );
  return { agent, rivals, ...running };
}
