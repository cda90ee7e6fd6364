import { expect, test } from "vitest";
import { hubClient, testHub } from "@/tests/support/hub";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

onBothDatabases("claiming", (dialect) => {
  test("takes the highest priority first, then the oldest, across an agent's queues", async () => {
    const { ada, addTask, api } = await testHub(dialect);
    const old = await addTask({ ceiling: "free" });
    const newer = await addTask();
    const urgent = await addTask({ priority: 5, executor: "builder", input: "naïve\r\n$(rm) 🙂" });
    const promoted = await addTask();
    await api.tasks.prioritise.mutate({ id: promoted, priority: 1 });
    const claim = async () => (await ada.claim({ executor: "builder" })).task;
    expect(await claim()).toEqual({
      id: urgent,
      project: "docs",
      title: "Write",
      input: "naïve\r\n$(rm) 🙂",
      executor: "builder",
      attempts: 0,
      lastResult: null,
    });
    expect([(await claim()).id, (await claim()).id, (await claim()).id, await claim()]).toEqual([
      promoted,
      old,
      newer,
      undefined,
    ]);
  });

  test("a claim whose reply was lost is repeated at once, and costs no attempt", async () => {
    const { ada, agent, addTask, task, chatAs, clock, hub, keyId } = await testHub(dialect);
    const [first, second, third] = [await addTask(), await addTask(), await addTask()];
    const lost = await ada.claim({ id: "one" });
    expect((await agent("bob").claim({ id: "one" })).task.id).toBe(second);
    const { leaseToken, task: again } = await ada.claim({ id: "one" });
    expect(again).toMatchObject({ id: first, attempts: 0 });
    expect((await ada.heartbeat({ leaseToken: lost.leaseToken })).status).toBe(409);
    expect((await chatAs(lost.leaseToken)).status).toBe(400);

    // A request that was held up arrives after its repeat, or together with it.
    clock.advance(1000);
    await ada.heartbeat({ leaseToken });
    expect((await ada.claim({ id: "one" })).outcome).toBe("empty");
    expect((await task(first)).executions).toMatchObject([{ ending: null }, { ending: "given_back" }]);
    const asked = { project: "docs", agent: "ada", keyId, claimId: "two", ownLogin: false };
    const replies = await Promise.all([hub.claim({ ...asked }), hub.claim({ ...asked })]);
    expect(replies).toMatchObject([{ outcome: "empty" }, { task: { id: third } }]);
  });

  test("gives each task to one of many rivals, on any replica", async () => {
    const fleet = await testHub(dialect);
    const other = dialect === "postgresql" ? await testServer(dialect, { storage: fleet.storage }) : fleet;
    const ids = await times(30, () => fleet.addTask());
    const replies = await times(80, (index) =>
      fleet.agent(`a${index}`, index % 2 ? other.url : fleet.url).claim(),
    );
    expect(replies.flatMap(({ task }) => task?.id ?? []).sort()).toEqual(ids.sort());
    expect(await fleet.prisma.auditEntry.count({ where: { action: "task.claim" } })).toBe(30);
  });

  test("a task for an executor goes only to that executor, and a key's own executor binds", async () => {
    const { ada, addTask, api, url, task } = await testHub(dialect);
    const id = await addTask({ executor: "builder" });
    const keyFor = async (executor) =>
      hubClient(url, (await api.keys.create.mutate({ project: "docs", executor })).key);
    expect((await ada.claim()).outcome).toBe("empty");
    expect((await (await keyFor("reviewer")).claim({ executor: "builder" })).status).toBe(403);
    expect((await task(id)).note).toBe("No worker for the executor builder is online in docs.");
    expect((await (await keyFor("builder")).claim()).task.id).toBe(id);
  });

  test("a worker on its own login claims only under the ceiling paid, and loses its lease when that falls", async () => {
    const { ada, addTask, api, task, pass } = await testHub(dialect);
    const capped = await addTask({ ceiling: "free" });
    await addTask({ budgetUsd: "0" });
    const open = await addTask();
    expect((await ada.claim({ ownLogin: true, maxCostLane: "free" })).reason).toContain(
      "The ceiling is free",
    );
    expect((await ada.claim({ ownLogin: true })).task.id).toBe(open);
    expect((await ada.claim({ ownLogin: true })).outcome).toBe("empty");
    await expect.poll(async () => (await task(capped)).note).toContain("use their own login");

    await api.projects.set.mutate({ name: "docs", ceiling: "free" });
    await pass(0);
    expect(await task(open)).toMatchObject({
      state: "queued",
      attempts: 0,
      ending: "ceiling_lowered",
      ownLogin: true,
    });
    expect((await ada.claim({ ownLogin: true })).reason).toContain('set by the project "docs"');
  });

  test("an empty queue for an hour starts nothing and calls no model", async () => {
    const { ada, pass, prisma, local, paid } = await testHub(dialect);
    const outcomes = new Set();
    await pass(3_600_000, async () => outcomes.add((await ada.claim()).outcome));
    expect([...outcomes]).toEqual(["empty"]);
    expect([await prisma.lease.count(), local.connections, paid.connections]).toEqual([0, 0, 0]);
  });
});
