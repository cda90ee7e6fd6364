import { expect, test } from "vitest";
import { LEASE_LOST, letPass, testHub } from "@/tests/support/hub";
import { hangs } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

const MINUTE_MS = 60_000;

onBothDatabases("a stall", (dialect) => {
  test("gets one nudge a cooldown and one alert, whoever sweeps, and after three the task is taken back", async () => {
    const fleet = await testHub(dialect);
    const { ada, agent, clock, storage, api } = fleet;
    const servers = [fleet, dialect === "postgresql" ? await testServer(dialect, { storage, clock }) : fleet];
    const id = await fleet.addTask();
    const { leaseToken } = await ada.claim();
    const nudges = new Map();
    const pass = (ms) =>
      letPass(servers, ms, async () => {
        for (const nudge of (await ada.heartbeat({ leaseToken })).nudges ?? []) nudges.set(nudge.id, nudge);
      });

    await pass(14 * MINUTE_MS);
    expect(nudges.size).toBe(0);
    await pass(2 * MINUTE_MS);
    expect([...nudges.values()]).toMatchObject([
      { taskId: id, message: expect.stringContaining("Nudge 1 of 3") },
    ]);
    expect((await agent("bob").heartbeat()).nudges).toEqual([]);
    await expect
      .poll(async () => (await api.agents.get.query({ project: "docs", name: "ada" })).state)
      .toBe("stalled");
    await pass(8 * MINUTE_MS);
    expect(nudges.size).toBe(1);
    await pass(20 * MINUTE_MS);
    expect(nudges.size).toBe(3);
    expect(await fleet.task(id)).toMatchObject({ state: "running", isStalled: true });
    await pass(2 * MINUTE_MS);

    expect(await ada.heartbeat({ leaseToken })).toEqual(LEASE_LOST);
    expect(await fleet.task(id)).toMatchObject({ state: "queued", attempts: 1, ending: "stalled" });
    expect(await fleet.prisma.activity.count({ where: { kind: "nudged" } })).toBe(3);
    const logs = [...new Set(servers)].flatMap((server) => server.logs);
    expect(logs.filter(({ msg }) => msg === "a task has stalled")).toHaveLength(1);
  });

  test("is not a call that is still running", async () => {
    const { ada, addTask, pass, chatAs, local, gateway, ledger } = await testHub(dialect);
    await addTask();
    const { leaseToken } = await ada.claim();
    local.will(hangs());
    chatAs(leaseToken).catch(() => {});
    await expect.poll(() => local.open).toBe(1);
    await pass(10 * MINUTE_MS, () => ada.heartbeat({ leaseToken }));
    gateway.showLeasesAtWork();
    await ledger.commit();
    await pass(6 * MINUTE_MS, () => ada.heartbeat({ leaseToken }));
    expect((await ada.heartbeat({ leaseToken })).nudges).toEqual([]);
  });

  test("is not what progress, output, a model call, a hold or waiting is", async () => {
    const { agent, addTask, pass, hold, chatAs, ledger, prisma, api } = await testHub(dialect);
    const executions = {};
    for (const name of ["progress", "output", "calls", "held", "waiting", "silent"]) {
      await addTask();
      executions[name] = { leaseToken: (await agent(name).claim()).leaseToken };
    }
    await agent("waiting").finish({ ...executions.waiting, outcome: "waiting" });
    await agent("held").progress({ ...executions.held, phase: "execution_started" });
    const drain = await hold({ scope: "agent", agent: "held", mode: "drain" });
    const beat = () =>
      Promise.all(Object.keys(executions).map((name) => agent(name).heartbeat(executions[name])));

    await pass(10 * MINUTE_MS, beat);
    await agent("progress").progress({ ...executions.progress, phase: "execution_started" });
    await agent("output").heartbeat({ ...executions.output, active: true });
    await chatAs(executions.calls.leaseToken);
    await ledger.commit();
    await pass(4 * MINUTE_MS, beat);
    await api.holds.release.mutate({ id: drain.id });
    await pass(6 * MINUTE_MS, beat);
    expect(await prisma.activity.findMany({ where: { kind: "nudged" } })).toMatchObject([
      { agent: "silent" },
    ]);

    expect((await agent("silent").heartbeat(executions.silent)).nudges).toHaveLength(1);
    expect((await agent("silent").heartbeat({ ...executions.silent, active: true })).nudges).toEqual([]);
  });
});
