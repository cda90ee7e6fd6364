import { expect, test } from "vitest";
import { testHub } from "@/tests/support/hub";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("agents", (dialect) => {
  test("each is in the state that its own requests show, in the list, the filter and the counts", async () => {
    const { agent, addTask, api, hold, clock, chat, pass } = await testHub(dialect, { chain: ["paid:m"] });
    await agent("gone").heartbeat();
    await pass(61_000);
    const id = await addTask({ title: "Index" });
    await agent("busy").claim();
    await agent("free").claim();
    await agent("shaky").heartbeat({ recovering: true });
    await agent("paused").progress({ phase: "execution_started" });
    await hold({ scope: "agent", agent: "paused" });
    await chat();

    const list = async (input = {}) => (await api.agents.list.query(input)).items;
    await expect.poll(list).toMatchObject([
      { name: "ada", state: "working", spentUsd: "0.000022", answered: 1, lastCallAt: expect.any(String) },
      { name: "busy", state: "working", task: { id, title: "Index" } },
      { name: "free", state: "idle", task: null, spentUsd: "0.00" },
      { name: "gone", state: "offline" },
      { name: "paused", state: "held" },
      { name: "shaky", state: "recovering" },
    ]);
    expect(await api.agents.counts.query({})).toEqual({
      working: 2,
      idle: 1,
      offline: 1,
      held: 1,
      recovering: 1,
    });
    const { nextCursor } = await api.agents.list.query({ state: "working", limit: 1 });
    expect(await list({ state: "working", cursor: nextCursor })).toMatchObject([{ name: "busy" }]);
    clock.advance(61_000);
    expect(await api.agents.counts.query({ project: "docs" })).toEqual({ offline: 5, held: 1 });
  });

  test("a timeline lists claims, progress and holds, newest first", async () => {
    const { ada, addTask, api, hold, clock } = await testHub(dialect);
    await addTask();
    const { leaseToken } = await ada.claim();
    for (const step of [
      () => ada.progress({ leaseToken, phase: "execution_finished", exitCode: 2, durationMs: 40 }),
      () => ada.finish({ leaseToken, outcome: "failed" }),
      () => hold({ scope: "project", project: "docs" }),
      () => ada.heartbeat(),
    ]) {
      clock.advance(10);
      await step();
    }
    await expect
      .poll(async () => (await api.agents.get.query({ project: "docs", name: "ada" })).timeline)
      .toMatchObject([
        { kind: "hold_acknowledged" },
        { kind: "hold_placed", hold: { reason: "Wait", by: "Owner token" } },
        { kind: "ended", ending: "failed" },
        { kind: "execution_finished", exitCode: 2, durationMs: 40 },
        { kind: "claimed", task: { title: "Write" } },
      ]);
  });
});
