import { expect, test } from "vitest";
import { hubClient, LEASE_LOST, testHub } from "@/tests/support/hub";
import { httpClient, mcpRequest } from "@/tests/support/mcp";
import { onBothDatabases } from "@/tests/support/storage";

const BRIEFING = { executor: "builder", objective: "Rename the parser" };

async function hubWithBuilder(dialect) {
  const models = { paid: { max_output_tokens: 1000, context_window: 10_000 } };
  const hub = await testHub(dialect, { models, file: { executors: { builder: { classes: ["mutate"] } } } });
  const newKey = (fields) => hub.api.keys.create.mutate({ project: "docs", ...fields });
  const call = async (key, name, input, options) =>
    (await mcpRequest(hub.url, key, "tools/call", { name: `lanekeeper_${name}`, arguments: input }, options))
      .result;
  return {
    ...hub,
    newKey,
    call,
    builder: hubClient(hub.url, (await newKey({ agent: "bob", executor: "builder" })).key),
    delegate: async (key, fields, options) =>
      (await call(key, "delegate", { ...BRIEFING, ...fields }, options)).structuredContent.taskId,
    paidCall: async (token) =>
      (await hub.chatAs(token, { model: "paid:m" })).headers.get("x-lanekeeper-error"),
  };
}

test.each(["legacy", "modern"])("the official client delegates and polls in the %s protocol", async (era) => {
  const hub = await hubWithBuilder("sqlite");
  const client = await httpClient(hub.url, hub.key, era);
  const call = (name, input = {}) => client.callTool({ name: `lanekeeper_${name}`, arguments: input });
  expect((await client.listTools()).tools).toHaveLength(4);

  const briefing = { ...BRIEFING, handoffId: "h1" };
  const { taskId } = (await call("delegate", briefing)).structuredContent;
  expect((await call("delegate", briefing)).structuredContent).toMatchObject({ taskId, state: "queued" });
  expect((await hub.ada.claim()).outcome).toBe("empty");
  expect((await hub.agent("eve").claim({ executor: "other" })).outcome).toBe("empty");
  const { task, leaseToken } = await hub.builder.claim();
  expect(JSON.parse(task.input)).toEqual(briefing);
  expect(await hub.ada.finish({ leaseToken, outcome: "completed" })).toMatchObject({ status: 403 });
  await hub.builder.finish({ leaseToken, outcome: "completed", result: { files: 2 } });
  expect((await call("check_handoff", { taskId })).structuredContent).toMatchObject({
    state: "completed",
    agent: "bob",
    result: { files: 2 },
  });
  expect((await hub.api.hints.handoffs.query({})).items).toMatchObject([{ id: taskId, from: "ada" }]);

  const route = (await call("explain_route", { model: "main" })).structuredContent;
  expect(route.kept.map(({ model }) => model)).toEqual(["local:m", "paid:m"]);
  await hub.hold({ scope: "agent", project: "docs", agent: "ada", reason: "Lunch" });
  expect((await call("list_holds")).structuredContent).toMatchObject({
    held: true,
    holds: [{ reason: "Lunch" }],
  });
});

test("a client that declares the Tasks extension gets a task, which only its sender can read or cancel", async () => {
  const hub = await hubWithBuilder("sqlite");
  const ask = (method, taskId, key = hub.key, tasks = true) =>
    mcpRequest(hub.url, key, method, { taskId }, { tasks });
  const made = await hub.call(hub.key, "delegate", BRIEFING, { tasks: true });
  expect(made).toMatchObject({ resultType: "task", status: "working", ttlMs: null });
  expect((await ask("tasks/get", made.taskId, hub.projectKey)).error.code).toBe(-32602);
  expect((await ask("tasks/cancel", made.taskId, hub.projectKey)).error.code).toBe(-32602);
  expect((await ask("tasks/get", made.taskId, hub.key, false)).error.code).toBe(-32021);
  await hub.builder.finish({
    leaseToken: (await hub.builder.claim()).leaseToken,
    outcome: "completed",
    result: 7,
  });
  await ask("tasks/cancel", made.taskId);
  expect((await ask("tasks/get", made.taskId)).result).toMatchObject({
    status: "completed",
    result: { isError: false, structuredContent: { result: 7 } },
  });

  const second = await hub.call(hub.key, "delegate", BRIEFING, { tasks: true });
  const { leaseToken } = await hub.builder.claim();
  await ask("tasks/cancel", second.taskId);
  expect((await ask("tasks/get", second.taskId)).result.status).toBe("cancelled");
  expect(await hub.builder.heartbeat({ leaseToken })).toEqual(LEASE_LOST);
});

test("a misspelt executor or ceiling, and a chain of hand-offs that goes on, are refused with the cause", async () => {
  const hub = await hubWithBuilder("sqlite");
  const refusal = async (key, fields) => {
    const { isError, content } = await hub.call(key, "delegate", { ...BRIEFING, ...fields });
    return isError && content[0].text;
  };
  expect(await refusal(hub.key, { executor: "bilder" })).toMatch(/No executor is named bilder.*builder/);
  expect(await refusal(hub.key, { maxCostLane: "cheap" })).toContain("not a lane");
  let key = hub.key;
  for (let depth = 0; depth < 4; depth++) {
    await hub.delegate(key);
    key = (await hub.builder.claim()).leaseToken;
  }
  expect(await refusal(key)).toContain("delegated 4 times");
  expect(await hub.prisma.task.count()).toBe(4);
});

onBothDatabases("a delegated task", (dialect) => {
  test("is under the ceilings and budgets of everyone above it", async () => {
    const hub = await hubWithBuilder(dialect);
    const headers = { "x-lanekeeper-max-cost-lane": "free" };
    await hub.delegate((await hub.newKey({ ceiling: "free" })).key, { maxCostLane: "paid" });
    await hub.delegate(hub.key, {}, { headers });
    for (const _ of [1, 2]) {
      const { leaseToken } = await hub.builder.claim();
      await hub.delegate(leaseToken, { executor: undefined });
      expect(await hub.paidCall(leaseToken)).toBe("cost_lane_ceiling_exceeded");
      expect(await hub.paidCall((await hub.ada.claim()).leaseToken)).toBe("cost_lane_ceiling_exceeded");
    }
    await hub.delegate(hub.key);
    expect(await hub.paidCall((await hub.builder.claim()).leaseToken)).toBeNull();

    await hub.addTask({ budgetUsd: "0" });
    const run = await hub.api.runs.start.mutate({ project: "docs", program: "agent", budgetUsd: "0" });
    for (const key of [(await hub.ada.claim()).leaseToken, run.key]) {
      await hub.delegate(key);
      expect((await hub.builder.claim({ ownLogin: true })).outcome).toBe("empty");
      await hub.delegate((await hub.builder.claim()).leaseToken);
      expect(await hub.paidCall((await hub.builder.claim()).leaseToken)).toBe("budget_exhausted");
    }
  });

  test.each(["agent", "task"])("stops under a hold on the %s that it came from", async (scope) => {
    const hub = await hubWithBuilder(dialect);
    const taskId = await hub.addTask();
    await hub.delegate((await hub.ada.claim()).leaseToken);
    const grandchild = await hub.delegate((await hub.builder.claim()).leaseToken);
    const { leaseToken } = await hub.builder.claim();
    const hold = await hub.hold(
      scope === "task" ? { scope, taskId } : { scope, project: "docs", agent: "ada" },
    );
    expect(await hub.paidCall(leaseToken)).toBe("lease_lost");
    expect(await hub.task(grandchild)).toMatchObject({ state: "queued", attempts: 0, whyQueued: "held" });
    if (scope === "agent") {
      expect((await hub.call(hub.key, "delegate", BRIEFING)).isError).toBe(true);
      expect((await hub.builder.claim()).task.id).toBe(taskId);
    }
    expect((await hub.builder.claim()).outcome).toBe("empty");
    await hub.api.holds.release.mutate({ id: hold.id });
    expect((await hub.builder.claim()).outcome).toBe("claimed");
  });

  test("comes from the task of an agent on its own login, which so cannot feed itself for ever", async () => {
    const hub = await hubWithBuilder(dialect);
    const first = await hub.addTask();
    const toAnyone = { objective: "Once more" };
    const errors = [];
    for (let depth = 0; depth <= 4; depth++) {
      const { leaseToken } = await hub.ada.claim({ ownLogin: true });
      errors.push((await hub.call(hub.key, "delegate", toAnyone)).isError);
      if (depth > 0) await hub.ada.finish({ leaseToken, outcome: "completed" });
    }
    expect(errors).toEqual([false, false, false, false, true]);

    const child = await hub.delegate(hub.key);
    await hub.api.tasks.cancel.mutate({ id: first });
    expect((await hub.task(child)).state).toBe("cancelled");
  });

  test("is cancelled with the task, the run or the key that it came from, and no other is", async () => {
    const hub = await hubWithBuilder(dialect);
    const parent = await hub.addTask();
    const run = await hub.api.runs.start.mutate({ project: "docs", program: "agent" });
    const bystander = await hub.delegate(hub.projectKey, { executor: undefined });
    const sources = [
      [(await hub.ada.claim()).leaseToken, () => hub.api.tasks.cancel.mutate({ id: parent })],
      [run.key, () => hub.api.runs.revoke.mutate({ id: run.id })],
      [hub.key, () => hub.api.keys.revoke.mutate({ id: hub.keyId })],
    ];
    await hub.agent("eve").claim();
    for (const [key, revoke] of sources) {
      const running = await hub.delegate(key);
      const { leaseToken } = await hub.builder.claim();
      const queued = await hub.delegate(leaseToken);
      await revoke();
      expect(await hub.paidCall(leaseToken)).toBe("lease_lost");
      for (const id of [running, queued]) expect((await hub.task(id)).state).toBe("cancelled");
    }
    expect((await hub.task(bystander)).state).toBe("running");
  });
});
