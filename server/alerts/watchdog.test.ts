import { expect, test } from "vitest";
import { charging, clockAt, DAY_MS, dimeFleet } from "@/tests/support/budgets";
import { hubClient } from "@/tests/support/hub";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

async function watched(dialect, options) {
  const fleet = await dimeFleet(dialect, { clock: clockAt("2027-03-10T12:00:00Z"), ...options });
  async function open() {
    await fleet.watchdog.makeRounds();
    return (await fleet.api.alerts.list.query()).items;
  }
  const limit = (limitUsd) =>
    fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd, per: "day" } });
  return { ...fleet, open, limit, kinds: async () => (await open()).map(({ kind }) => kind) };
}

onBothDatabases("alerts", (dialect) => {
  test("a budget warns at 80% and when it runs out, once a period, until it is raised", async () => {
    const { api, spend, limit, kinds, open, pass, logs } = await watched(dialect);
    await limit("0.50");
    for (const usd of [0.1, 0.1, 0.1, 0.09]) await spend(usd);
    expect(await kinds()).toEqual([]);
    await spend(0.01);
    expect(await kinds()).toEqual(["budget_low"]);
    for (const usd of [0.05, 0.05, 0.05]) await spend(usd);
    const [exhausted, ...others] = await open();
    expect([exhausted.message, others]).toEqual([
      expect.stringContaining("needed $0.10 of headroom, and $0.05 was left"),
      [],
    ]);
    await api.alerts.dismiss.mutate({ ids: [exhausted.id] });
    await spend(0.05);
    expect(await kinds()).toEqual([]);
    expect(logs.flatMap(({ alert }) => alert ?? [])).toEqual(["budget_low", "budget_exhausted"]);

    await pass(DAY_MS);
    await spend(0.5);
    expect((await kinds()).sort()).toEqual(["budget_exhausted", "charge_past_reservation"]);
    await pass(DAY_MS);
    await spend(0.6);
    expect((await open()).map(({ at }) => at.slice(0, 10))).toEqual(["2027-03-12", "2027-03-12"]);
    await limit("5");
    expect(await kinds()).toEqual(["charge_past_reservation"]);
  });

  test("a task's or a run's own budget warns likewise, once for a batch", async () => {
    const { api, url, key, spend, open, logs } = await watched(dialect);
    const own = { project: "docs", budgetUsd: "0.25" };
    const start = async (program) => (await api.runs.start.mutate({ ...own, program })).key;
    await api.tasks.add.mutate({ ...own, title: "Fix links" });
    const { leaseToken } = await hubClient(url, key).claim();
    const [make, lint] = [await start("make"), await start("lint")];
    async function messagesAfter(usd, tokens) {
      for (const token of tokens) await spend(usd, {}, { headers: { authorization: `Bearer ${token}` } });
      return (await open()).map(({ message }) => message.replace('In the project "docs", ', "")).sort();
    }
    await messagesAfter(0.1, [leaseToken, make, lint]);
    expect(await messagesAfter(0.04, [leaseToken, make])).toEqual([]);
    expect(await messagesAfter(0.06, [leaseToken, make])).toEqual([
      'the run "make" has passed 80% of its budget of $0.25.',
      'the task "Fix links" has passed 80% of its budget of $0.25.',
    ]);
    const short =
      "has run short of its budget of $0.25: a call needed $0.10 of headroom, and $0.05 was left.";
    expect(await messagesAfter(0.1, [leaseToken, make, lint])).toEqual([
      `the run "make" ${short}`,
      `the task "Fix links" ${short}`,
    ]);
    expect(logs.filter(({ alert }) => alert)).toHaveLength(4);
  });

  test("spend far above its usual level is noticed without a budget, and so is a lane left unverified", async () => {
    const { api, spend, kinds, open, pass } = await watched(dialect);
    for (const usd of [2, 3, 2]) {
      await spend(usd);
      expect(await kinds()).toEqual([]);
      await pass(DAY_MS);
    }
    await spend(8);
    expect(await open()).toMatchObject([
      { project: "docs", message: expect.stringContaining("against a usual $2.00 a day") },
    ]);

    await pass(26 * DAY_MS);
    expect(await kinds()).toEqual(["unusual_spend"]);
    await pass(DAY_MS);
    expect(await kinds()).toEqual(["lanes_unverified", "unusual_spend"]);
    const models = ["local", "free"].map((lane) => ({
      id: `${lane}:m`,
      provider: lane,
      verified_at: "2027-04-09",
    }));
    await api.registry.applyImport.mutate({ text: JSON.stringify({ version: 1, models }) });
    expect(await kinds()).toEqual(["unusual_spend"]);
  });

  test("a free model that charges is paid at once, even while that cannot be stored", async () => {
    const { core, free, chat, open, prisma } = await watched(dialect, { chain: ["free:m"], ceiling: "free" });
    const { transaction } = core.db;
    core.db.transaction = () => Promise.reject(new Error("the disk is full"));
    free.will(charging(0.02));
    expect((await chat()).status).toBe(200);
    expect((await chat()).headers.get("x-lanekeeper-error")).toBe("cost_lane_ceiling_exceeded");
    expect(await prisma.model.count({ where: { suspension: "charged" } })).toBe(0);

    core.db.transaction = transaction;
    await expect.poll(open).toMatchObject([{ kind: "free_model_charged", model: "free:m" }]);
    expect([(await chat()).status, free.requests.length]).toEqual([400, 1]);
  });
});

onPostgresql("alerts over replicas", () => {
  test("a finding that two replicas see is stored and logged once", async () => {
    const fleet = await watched("postgresql");
    const other = await testServer("postgresql", { storage: fleet.storage, clock: fleet.clock });
    await fleet.spend(6);
    await Promise.all([fleet, other].map(({ watchdog }) => watchdog.makeRounds()));
    expect(await fleet.kinds()).toEqual(["unusual_spend"]);
    expect([...fleet.logs, ...other.logs].filter(({ alert }) => alert)).toHaveLength(1);
  });
});
