// Each action gets the world and `before`: the holds that bound, and the leases that had ended, when its round began.
import { hashToken } from "@/server/access/tokens";
import { sweep } from "@/tests/support/hub";
import { covers, promise } from "./promises";

const stillBinding = (world, before) => before.holds.filter((hold) => world.holds.has(hold));

/** Mostly a recent execution, which is likely to be live. */
function pickExecution({ executions, pick, below }) {
  return pick(below(4) === 0 ? executions : executions.slice(-6));
}

async function addTask(world) {
  world.taskIds.push(
    (await world.pick(world.servers).api.tasks.add.mutate({ project: "docs", title: "Work" })).id,
  );
}

async function claim(world, before) {
  const agent = world.pick(world.agents);
  const { task, leaseToken } = await world.clientOf(agent).claim();
  if (!task) return;
  const execution = { agent, taskId: task.id, leaseToken, hash: hashToken(leaseToken) };
  world.executions.push(execution);
  promise(4, !stillBinding(world, before).some((hold) => covers(hold, execution)), "a claim passed a hold");
}

async function report(world, before) {
  const execution = pickExecution(world);
  if (!execution) return;
  const { heartbeat, progress } = world.clientOf(execution.agent);
  const { leaseToken } = execution;
  const reply = await (world.below(2)
    ? heartbeat({ leaseToken })
    : progress({ leaseToken, phase: "execution_started" }));
  promise(5, !before.ended.has(execution.hash) || reply.status === 409, "a lost lease was renewed");
}

async function finish(world, before) {
  const execution = pickExecution(world);
  if (!execution) return;
  const outcome = world.pick(["completed", "completed", "failed", "waiting", "given_back"]);
  const { status } = await world
    .clientOf(execution.agent)
    .finish({ leaseToken: execution.leaseToken, outcome, result: execution.hash });
  const ending = before.ended.get(execution.hash)?.ending ?? outcome;
  promise(5, ending === outcome || status === 409, "a lost lease finished its task");
}

async function callModel(world, before) {
  const execution = pickExecution(world);
  if (!execution) return;
  const usesLease = world.below(4) > 0;
  const { ok } = await world.chat(usesLease ? execution.leaseToken : world.projectKey, execution.agent);
  if (!ok) return;
  const caller = usesLease ? execution : { agent: execution.agent };
  promise(
    4,
    !stillBinding(world, before).some((hold) => hold.mode === "stop" && covers(hold, caller)),
    "a call passed a hold",
  );
  promise(5, !usesLease || !before.ended.has(execution.hash), "a lost lease called a model");
}

async function placeHold(world) {
  const { pick } = world;
  const agent = { scope: "agent", agent: pick(world.agents) };
  const task = { scope: "task", taskId: pick(world.taskIds.slice(-8)) };
  const target = pick([
    { scope: "fleet" },
    { scope: "project", project: "docs" },
    agent,
    agent,
    task.taskId ? task : agent,
  ]);
  const mode = pick(["stop", "stop", "drain"]);
  world.holds.add(await pick(world.servers).api.holds.place.mutate({ ...target, mode, reason: "Wait" }));
}

async function releaseHold(world) {
  const hold = world.pick([...world.holds]);
  if (world.holds.delete(hold)) await world.pick(world.servers).api.holds.release.mutate({ id: hold.id });
}

async function moveTask({ pick, servers, taskIds }) {
  const id = pick(taskIds);
  if (!id) return;
  await pick(servers)
    .api.tasks[pick(["cancel", "resume", "retry"])].mutate({ id })
    .catch((error) => {
      if (error.data?.code !== "CONFLICT") throw error;
    });
}

const often = (times, action) => Array(times).fill(action);

export const ACTIONS = [
  ...often(3, addTask),
  ...often(7, claim),
  ...often(4, report),
  ...often(4, finish),
  ...often(5, callModel),
  placeHold,
  ...often(3, releaseHold),
  moveTask,
  (world) => sweep(world.pick(world.servers)),
];
