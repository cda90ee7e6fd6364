import { writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { cursorEvent, event, testHooks } from "@/tests/support/hooks";

const WORK = "claude-code --work";
const prompt = event("UserPromptSubmit", { prompt: "Go" });
const tool = event("PreToolUse");
const firstStop = event("Stop", { stop_hook_active: false });
const stop = (last_assistant_message = "Done.") =>
  event("Stop", { stop_hook_active: true, last_assistant_message });
const continues = (text) => ({ decision: "block", reason: expect.stringContaining(text) });
const says = (text) => ({ systemMessage: expect.stringContaining(text) });
const denies = (text) => ({
  hookSpecificOutput: { permissionDecisionReason: expect.stringContaining(text) },
});

test("it works through the queue, sends only what follows a verdict, and rests when the queue is empty", async () => {
  const { hook, addTask, task, tap } = await testHooks();
  const ids = [];
  for (const [index, title] of ["One", "Two", "Three"].entries())
    ids.push(await addTask({ title, input: `Do ${title}`, priority: -index }));
  expect(await hook("claude-code", firstStop)).toBeUndefined();
  expect(await hook(WORK, firstStop)).toEqual(continues("Do One"));
  expect(await hook(WORK, stop("marmalade"))).toEqual(continues("Do Two"));
  expect(await hook(WORK, stop("marmalade\n**TASK waiting:** for CI"))).toEqual(continues("Do Three"));
  expect(await hook(WORK, stop("TASK completed: marmalade\r\nTASK failed: No\nluck"))).toBeUndefined();
  expect(await Promise.all(ids.map(task))).toMatchObject([
    { state: "completed" },
    { state: "waiting" },
    { state: "queued", attempts: 1 },
  ]);
  expect(tap.sent.join()).toMatch(/"result":"for CI".*"result":"No\\nluck"/);
  expect(tap.sent.join()).not.toContain("marmalade");
});

test("it claims nothing under a ceiling that it could not keep to, or a drain", async () => {
  const { hook, addTask, hold, task } = await testHooks();
  await addTask({ ceiling: "free" });
  expect(await hook(WORK, firstStop)).toBeUndefined();
  const id = await addTask({ title: "One" });
  expect(await hook(WORK, firstStop, { LANEKEEPER_MAX_COST_LANE: "free" })).toEqual(
    says("only under the ceiling paid"),
  );
  expect(await hook(WORK, firstStop)).toEqual(continues("One"));
  await addTask();
  await hold({ scope: "fleet", mode: "drain", reason: "Deploying" });
  expect(await hook(WORK, tool)).toBeUndefined();
  expect(await hook(WORK, stop())).toEqual(says("Deploying"));
  expect(await task(id)).toMatchObject({ state: "completed" });
});

test("it claims no task that the harness's cap would leave unworked", async () => {
  const { hook, addTask, prisma } = await testHooks();
  for (let count = 0; count < 10; count++) await addTask();
  const running = () => prisma.task.count({ where: { state: "running" } });
  await hook(WORK, firstStop);
  for (let count = 1; count < 8; count++) expect(await hook(WORK, stop())).toEqual(continues("Write"));
  expect(await hook(WORK, stop())).toEqual(says("no more continuations"));
  expect(await hook("cursor --work", cursorEvent("stop", { loop_count: 5 }))).toBeUndefined();
  expect(await running()).toBe(0);
  await hook(WORK, prompt);
  expect(await hook(WORK, firstStop)).toEqual(continues("Write"));
});

test("the end of a turn that arrives twice, together or in turn, finishes and claims once", async () => {
  const { hook, run, addTask, prisma, tap } = await testHooks();
  for (let count = 0; count < 5; count++) await addTask();
  const states = async () =>
    (await prisma.task.findMany())
      .map(({ state }) => state[0])
      .sort()
      .join("");
  const end = (loop_count) => cursorEvent("stop", { status: "completed", loop_count });
  const { followup_message } = await hook("cursor --work", end(0));
  expect(await hook(WORK, end(0))).toBeUndefined();
  expect(await states()).toBe("qqqqr");

  await hook("cursor --work", cursorEvent("beforeSubmitPrompt", { prompt: followup_message }));
  await hook("cursor --work", cursorEvent("afterAgentResponse", { text: "TASK completed: toast" }));
  const answers = await Promise.all([hook("cursor --work", end(1)), hook(WORK, end(1))]);
  expect(answers.filter(Boolean)).toHaveLength(1);
  expect(await states()).toBe("cqqqr");
  expect(tap.sent.join()).toContain('"result":"toast"');

  await hook(WORK, firstStop);
  expect(await hook(WORK, firstStop)).toBeUndefined();
  // These carry no id, so only their timing tells. The second is given its event once the first has answered.
  const late = new PassThrough();
  const second = run(WORK, late);
  await new Promise((resolve) => late.write(" ".repeat(1 << 20), () => late.write(" ", resolve)));
  await hook(WORK, stop());
  late.end(JSON.stringify(stop()));
  expect((await second).stdout).toBe("");
  expect(await states()).toBe("ccqrr");
});

test("a nudge is delivered once, and keeps the task", async () => {
  const { hook, addTask, task, prisma } = await testHooks();
  const id = await addTask();
  await hook(WORK, firstStop);
  await prisma.lease.updateMany({ data: { nudges: 1, nudgedAt: new Date() } });
  expect(await hook(WORK, stop())).toEqual(continues("Nudge 1 of 3"));
  expect(await task(id)).toMatchObject({ state: "running" });
  expect(await hook(WORK, stop())).toBeUndefined();
  expect(await task(id)).toMatchObject({ state: "completed" });
});

test("a lease that is lost, or cannot be renewed, stops the task and completes nothing", async () => {
  const { hook, addTask, task, api, tap, state, stateFile } = await testHooks();
  const cancelled = await addTask();
  await hook(WORK, firstStop);
  await api.tasks.cancel.mutate({ id: cancelled });
  for (const _ of [1, 2]) expect(await hook(WORK, tool)).toMatchObject(denies("no longer"));
  expect(await hook(WORK, prompt)).toMatchObject({
    hookSpecificOutput: { additionalContext: expect.stringContaining("no longer") },
  });
  expect(await hook(WORK, tool)).toBeUndefined();

  const id = await addTask();
  await hook(WORK, firstStop);
  tap.fault = (response) => response.destroy();
  expect(await hook(WORK, tool)).toEqual(says("No Lanekeeper server"));
  const { task: held, ...rest } = state();
  writeFileSync(
    stateFile(),
    JSON.stringify({ ...rest, task: { ...held, renewedAtMs: held.renewedAtMs - 46_000 } }),
  );
  expect(await hook(WORK, tool)).toMatchObject(denies("could not be renewed"));
  tap.fault = undefined;
  expect(await hook("claude-code", stop("TASK completed"))).toEqual(says("no longer"));
  expect(await task(id)).toMatchObject({ state: "queued", attempts: 0 });
});

test("a turn that is cut short, or that a person turns elsewhere, gives its task back", async () => {
  const { hook, addTask, task } = await testHooks();
  const cuts = [[event("StopFailure")], [event("SessionEnd")], [prompt, firstStop]];
  for (const [index, events] of cuts.entries()) {
    const id = await addTask({ priority: index });
    await hook(WORK, prompt);
    expect(await hook(WORK, firstStop)).toEqual(continues(id));
    for (const each of events) expect((await hook(WORK, each))?.decision).toBeUndefined();
    expect(await task(id)).toMatchObject({ state: "queued", attempts: 0 });
  }
});
