import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { MESSAGES, readText } from "@/tests/support/fleet";
import { hubClient, LEASE_LOST, letPass, testHub } from "@/tests/support/hub";
import { streamsForever } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a hold and the hub", (dialect) => {
  test("stop cuts an execution's stream, ends its lease and gives its task back with no attempt used", async () => {
    const { ada, addTask, task, hold, api, local, openai, calls } = await testHub(dialect);
    const id = await addTask();
    const { leaseToken } = await ada.claim();
    local.will(streamsForever());
    const chat = openai({ apiKey: leaseToken, maxRetries: 2 }).chat.completions;
    const stream = await chat.create({ model: "main", messages: MESSAGES, stream: true });
    const placed = await hold({ scope: "agent", agent: "ada" });

    expect(await task(id)).toMatchObject({ state: "queued", attempts: 0, executions: [{ ending: "held" }] });
    const message = expect.stringMatching(/Owner token placed a hold on agent docs\/ada\..* Reason: Wait$/);
    const lost = { code: "lease_lost", message };
    await expect(readText(stream)).rejects.toMatchObject(lost);
    await expect(chat.create({ model: "main", messages: MESSAGES })).rejects.toMatchObject(lost);
    expect((await ada.heartbeat({ leaseToken })).error).toEqual(lost);
    expect((await ada.finish({ leaseToken, outcome: "completed" })).error).toEqual(lost);
    expect(await ada.claim()).toMatchObject({ outcome: "held", holds: [{ id: placed.id, reason: "Wait" }] });
    expect([local.requests.length, (await calls()).length]).toEqual([1, 1]);
    await api.holds.release.mutate({ id: placed.id });
    expect((await ada.claim()).task).toMatchObject({ id, attempts: 0 });
  });

  test("drain refuses claims, and lets a running task call models and finish", async () => {
    const { ada, addTask, hold, chatAs } = await testHub(dialect);
    await Promise.all([addTask(), addTask()]);
    const { leaseToken } = await ada.claim();
    await hold({ scope: "fleet", mode: "drain" });
    expect(await ada.heartbeat({ leaseToken })).toMatchObject({ held: true, holds: [{ mode: "drain" }] });
    expect((await chatAs(leaseToken)).status).toBe(200);
    expect((await ada.finish({ leaseToken, outcome: "completed" })).state).toBe("completed");
    expect((await ada.claim()).outcome).toBe("held");
  });

  test("a hold on a task stops that task alone, until it expires", async () => {
    const { ada, addTask, task, hold, pass } = await testHub(dialect);
    const [held, other] = [await addTask(), await addTask()];
    const { leaseToken } = await ada.claim();
    await hold({ scope: "task", taskId: held, forS: 40 });
    expect(await ada.heartbeat({ leaseToken })).toEqual(LEASE_LOST);
    expect((await task(held)).note).toBe("Owner token holds it: Wait");
    expect([(await ada.claim()).task.id, (await ada.claim()).outcome]).toEqual([other, "empty"]);
    await pass(40_000);
    expect((await ada.claim()).task.id).toBe(held);
    await expect(hold({ scope: "task", taskId: "nope" })).rejects.toThrow('No task has the id "nope"');
  });

  test("a hold is placed at once, and acknowledged when an agent has been told of it", async () => {
    const { ada, agent, addTask, hold, api } = await testHub(dialect);
    const taskId = await addTask();
    const { leaseToken } = await ada.claim();
    await agent("bob").progress({ phase: "execution_started" });
    const [onTask, onFleet] = [await hold({ scope: "task", taskId }), await hold({ scope: "fleet" })];
    const told = () => api.holds.acknowledgements.query();
    expect(await told()).toEqual({
      [onTask.id]: { told: 0, untold: 1 },
      [onFleet.id]: { told: 0, untold: 2 },
    });
    await ada.heartbeat({ leaseToken });
    await agent("bob").heartbeat();
    await expect
      .poll(told)
      .toEqual({ [onTask.id]: { told: 1, untold: 0 }, [onFleet.id]: { told: 1, untold: 1 } });
  });

  test("a hold on a nameless key's agent binds that key's calls too", async () => {
    const { url, projectKey, hold, chatAs } = await testHub(dialect);
    await hubClient(url, projectKey).progress({ phase: "execution_started" });
    await hold({ scope: "agent", agent: `key-${projectKey.slice(11, 17)}` });
    expect((await chatAs(projectKey)).headers.get("x-lanekeeper-error")).toBe("held");
  });

  test("a held agent claims none of 16 expired tasks across a restart, and one at a time afterwards", async () => {
    const first = await testHub(dialect);
    const { storage, clock, key } = first;
    for (let count = 0; count < 16; count++) await first.addTask().then(() => first.ada.claim());
    const { id } = await first.hold({ scope: "agent", agent: "ada", mode: "drain" });
    await first.close();
    const server = await testServer(dialect, { storage, clock });
    const ada = hubClient(server.url, key);
    await letPass([server], 90_000, async () => expect((await ada.claim()).outcome).toBe("held"));
    const count = (state) => server.prisma.task.count({ where: { state } });
    expect(await count("queued")).toBe(16);
    await server.api.holds.release.mutate({ id });
    await ada.claim();
    expect([await count("running"), await count("queued")]).toEqual([1, 15]);
  });

  test("raced many times against claims, heartbeats and progress, it leaves nothing running and stays placed", async () => {
    const { agent, addTask, hold, api, prisma } = await testHub(dialect);
    const agents = ["a", "b", "c", "d"].map((name) => agent(name));
    await Promise.all(agents.map(() => addTask()));
    async function work(each) {
      const { leaseToken } = await each.claim();
      await Promise.all([
        each.heartbeat({ leaseToken }),
        each.progress({ leaseToken, phase: "execution_started" }),
      ]);
    }
    for (let round = 0; round < 20; round++) {
      const racing = agents.map(work);
      const { id } = await hold({ scope: "project", project: "docs" });
      await Promise.all([...racing, ...agents.map(work)]);
      expect(await prisma.task.count({ where: { state: "queued", attempts: 0 } })).toBe(4);
      expect((await api.holds.release.mutate({ id })).wasActive).toBe(true);
    }
  });
});

test("hold place --task holds one task", async () => {
  const fleet = await testHub("sqlite");
  const taskId = await fleet.addTask();
  const { stdout } = await runCli(fleet, ["hold", "place", "--task", taskId, "--reason", "Review", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ scope: "task", taskId, project: "docs" });
  expect((await fleet.ada.claim()).outcome).toBe("empty");
});
