import { expect, test } from "vitest";
import { LEASE_LOST, testHub } from "@/tests/support/hub";
import { answers, fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const MINUTE_MS = 60_000;

onBothDatabases("finishing", (dialect) => {
  test("accepts one result, however often and however differently it is repeated", async () => {
    const { ada, addTask, task, api, prisma } = await testHub(dialect);
    const id = await addTask();
    const { leaseToken } = await ada.claim();
    const result = JSON.parse('{"text":"\\u0000 \\ud800","__proto__":{"n":1}}');
    const done = { leaseToken, outcome: "completed", result };
    const replies = [
      ...(await Promise.all([ada.finish(done), ada.finish(done)])),
      await ada.finish({ ...done, result: 2 }),
    ];
    expect(replies).toEqual(Array(3).fill({ status: 200, taskId: id, state: "completed", attempts: 1 }));
    expect(await ada.finish({ leaseToken, outcome: "failed" })).toEqual(LEASE_LOST);
    expect(JSON.stringify((await task(id)).result)).toBe(JSON.stringify(result));
    expect((await task(id)).note).toBe("Finished with no gateway call.");
    const { points } = await api.tasks.throughput.query({ range: "1h" });
    expect(points.flatMap(({ values }) => Object.entries(values))).toEqual([["completed", 1]]);
    expect(
      await prisma.auditEntry.findMany({ where: { subject: `task ${id}` }, orderBy: { id: "asc" } }),
    ).toMatchObject([
      { action: "task.add", actor: "Owner token" },
      { action: "task.claim", actor: "agent docs/ada" },
      { action: "task.end_execution", actor: "agent docs/ada" },
    ]);
  });

  test("a waiting task stays out of the queue until it is resumed, and then gets its last result", async () => {
    const { ada, addTask, api, pass } = await testHub(dialect);
    const id = await addTask();
    await ada.finish({ leaseToken: (await ada.claim()).leaseToken, outcome: "waiting", result: { pr: 7 } });
    await pass(2 * MINUTE_MS);
    expect((await ada.claim()).outcome).toBe("empty");
    await api.tasks.resume.mutate({ id });
    expect((await ada.claim()).task).toMatchObject({ id, attempts: 0, lastResult: { pr: 7 } });
  });

  test("three failures, 1 and then 10 minutes apart, park a task with its reason and spend", async () => {
    const { ada, addTask, task, pass, chatAs, api } = await testHub(dialect, { chain: ["paid:m"] });
    const id = await addTask();
    for (const waitMs of [MINUTE_MS, 10 * MINUTE_MS, 20 * MINUTE_MS]) {
      const { leaseToken } = await ada.claim();
      await chatAs(leaseToken);
      await ada.finish({ leaseToken, outcome: "failed", result: "tests fail" });
      await pass(waitMs * 0.6);
      expect((await ada.claim()).outcome).toBe("empty");
      await pass(waitMs * 0.4);
    }
    expect(await task(id)).toMatchObject({
      state: "parked",
      attempts: 3,
      note: "Out of attempts. The last execution failed.",
      result: "tests fail",
      calls: 3,
      spentUsd: "0.000066",
    });
    expect(await api.tasks.retry.mutate({ id })).toMatchObject({ state: "queued", attempts: 0 });
    expect((await ada.claim()).task.id).toBe(id);
  });

  test("giving a task back costs nothing once, but doing it all night parks it", async () => {
    const { ada, addTask, task, pass } = await testHub(dialect);
    const id = await addTask();
    async function giveBack() {
      const { leaseToken } = await ada.claim();
      return leaseToken && ada.finish({ leaseToken, outcome: "given_back" });
    }
    expect(await giveBack()).toMatchObject({ state: "queued", attempts: 0 });
    await pass(20 * MINUTE_MS, giveBack);
    expect(await task(id)).toMatchObject({
      state: "parked",
      note: expect.stringContaining("given back"),
      executions: { length: 9 },
    });
  });

  test("a provider outage parks none of 100 tasks, and they run when it clears", async () => {
    const fleet = await testHub(dialect, { chain: ["paid:m"] });
    const { agent, addTask, pass, chatAs, prisma } = fleet;
    const workers = Array.from({ length: 100 }, (_, index) => agent(`w${index}`));
    await Promise.all(workers.map(() => addTask()));
    async function workOnce(worker) {
      const { leaseToken } = await worker.claim();
      const { ok } = await chatAs(leaseToken, { max_tokens: 10 });
      await worker.finish({ leaseToken, outcome: ok ? "completed" : "failed" });
    }
    fleet.paid.will(fails(503));
    for (let round = 0; round < 4; round++) {
      await Promise.all(workers.map(workOnce));
      await pass(MINUTE_MS);
    }
    expect(await prisma.task.count({ where: { state: "queued", attempts: 0, ending: "outage" } })).toBe(100);
    fleet.paid.will(answers());
    await Promise.all(workers.map(workOnce));
    expect(await prisma.task.count({ where: { state: "completed" } })).toBe(100);
  });

  test.each([
    ["the provider had recovered", [fails(503), answers()]],
    ["its own request was at fault", [answers(), fails(400)]],
  ])("a failure uses an attempt when %s", async (_, behaviours) => {
    const { ada, addTask, chatAs, local, clock } = await testHub(dialect, { chain: ["local:m"] });
    await addTask();
    const { leaseToken } = await ada.claim();
    local.will(...behaviours);
    await chatAs(leaseToken);
    clock.advance(5);
    await chatAs(leaseToken);
    expect((await ada.finish({ leaseToken, outcome: "failed" })).attempts).toBe(1);
  });

  test("a task that spends and then meets an outage every time is parked in the end", async () => {
    const { ada, addTask, task, pass, chatAs, local } = await testHub(dialect);
    const id = await addTask();
    local.will(fails(500));
    await pass(25 * MINUTE_MS, async () => {
      const { leaseToken } = await ada.claim();
      if (!leaseToken) return;
      await chatAs(leaseToken, { model: "paid:m" });
      await chatAs(leaseToken, { model: "local:m" });
      await ada.finish({ leaseToken, outcome: "failed" });
    });
    expect(await task(id)).toMatchObject({ state: "parked", spentUsd: "0.000198" });
  });
});
