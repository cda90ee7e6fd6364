import { expect, test } from "vitest";
import { SPEND_GROUPS } from "@/common/spend";
import { clockAt, DAY_MS, dimeFleet } from "@/tests/support/budgets";
import { hubClient } from "@/tests/support/hub";
import { answers, fails } from "@/tests/support/mock-provider";
import { OWNER_TOKEN } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

const clock = () => clockAt("2027-04-10T12:00:00Z");

test("a range runs from midnight to midnight in the fleet's time zone, also where the clocks change", async () => {
  const { api } = await dimeFleet("sqlite");
  for (const [timeZone, lastDay, range] of [
    ["Europe/Berlin", "2027-03-28", "2027-03-26T23:00Z/2027-03-28T22:00Z"],
    ["America/Havana", "2027-03-15", "2027-03-14T05:00Z/2027-03-16T04:00Z"],
    ["Asia/Kathmandu", "2027-01-01", "2026-12-30T18:15Z/2027-01-01T18:15Z"],
    ["Pacific/Kiritimati", "2027-01-01", "2026-12-30T10:00Z/2027-01-01T10:00Z"],
  ]) {
    await api.budgets.setTimeZone.mutate({ timeZone });
    expect((await api.spend.report.query({ days: 2, lastDay })).range).toBe(range);
  }
});

test("spend stays in view when a change of time zone sets the date back", async () => {
  const { api, url, spend } = await dimeFleet("sqlite", { clock: clockAt("2027-03-10T02:00:00Z") });
  await spend(0.07);
  await api.budgets.setTimeZone.mutate({ timeZone: "America/Los_Angeles" });
  await spend(0.01);
  const { total, days } = await api.spend.report.query({ days: 1 });
  expect(total.costUsd).toBe("0.08");
  expect(days.map(({ day }) => day)).toEqual(["2027-03-09", "2027-03-10"]);
  const headers = { authorization: `Bearer ${OWNER_TOKEN}` };
  expect(await (await fetch(`${url}/api/spend/export`, { headers })).text()).toContain(
    "2027-03-10,docs,0.07",
  );
  expect((await api.spend.report.query({ days: 1, lastDay: "2027-03-09" })).total.costUsd).toBe("0.01");
});

test("a forecast counts the quiet days of a project that seldom spends", async () => {
  const { api, spend, pass } = await dimeFleet("sqlite", { clock: clockAt("2027-03-01T12:00:00Z") });
  await api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "20", per: "month" } });
  await spend(0.01);
  await pass(49 * DAY_MS);
  await spend(0.065);
  // A cent a day for six and a half days, and April has 11.5 to go.
  expect(await api.spend.burn.query()).toMatchObject([{ projectedUsd: "0.18", runsOutAt: null }]);
});

onBothDatabases("spend views", (dialect) => {
  test("every grouping adds up to the same total, and exports as text", async () => {
    const moreModels = [{ id: "paid:new", provider: "paid", cost_lane: "paid" }];
    const { api, url, key, spend, pass, paid, chat } = await dimeFleet(dialect, {
      clock: clock(),
      moreModels,
    });
    await spend(1.5);
    await pass(DAY_MS);
    const { id } = await api.tasks.add.mutate({ project: "docs", title: '=SUM(1,"2")' });
    const { leaseToken } = await hubClient(url, key).claim({});
    paid.will(answers());
    for (const model of ["paid:new", "free:m"]) await chat({ model });
    await spend(0.000000001, {}, { headers: { authorization: `Bearer ${leaseToken}` } });

    const names = {};
    for (const by of SPEND_GROUPS) {
      const { total, groups, days } = await api.spend.report.query({ by, days: 7 });
      expect(total).toEqual({ costUsd: "1.500000001", attempts: 3, unpriced: 1 });
      expect(days.slice(-3).map(({ costUsd }) => costUsd)).toEqual(["0.00", "1.50", "0.000000001"]);
      expect(days.at(-2).parts[0]).toBe(by === "day" ? undefined : "1.50");
      names[by] = groups.map(({ name, attempts }) => `${name} ${attempts}`);
    }
    expect(names).toEqual({
      day: ["2027-04-10 1", "2027-04-11 2"],
      lane: ["paid 3"],
      provider: ["paid 3"],
      model: ["paid:m 2", "paid:new 1"],
      project: ["docs 3"],
      agent: ["ada 3"],
      task: [" 2", `${id} 1`],
    });
    expect(await api.budgets.fleet.query()).toMatchObject({ spentUsd: "1.500000001", unpriced: 1 });
    expect(await api.projects.show.query({ name: "docs" })).toMatchObject({ unpriced: 1 });
    await api.projects.set.mutate({ name: "web", ceiling: "paid" });
    expect(await api.projects.show.query({ name: "web" })).toMatchObject({ unpriced: 0 });
    expect((await api.spend.report.query({ project: "web" })).groups).toEqual([]);
    const headers = { authorization: `Bearer ${OWNER_TOKEN}` };
    const exported = await fetch(`${url}/api/spend/export?by=task`, { headers });
    expect((await exported.text()).split("\n")).toEqual([
      "day,project,task,title,cost_usd,attempts,unpriced",
      "2027-04-10,docs,,,1.50,1,0",
      "2027-04-11,docs,,,0.00,1,1",
      `2027-04-11,docs,${id},"'=SUM(1,""2"")",0.000000001,1,0`,
      "",
    ]);
  });

  test("forecasts budgets, marks changes, and prices crossings made and prevented", async () => {
    const { api, spend, pass, free, chat, ledger } = await dimeFleet(dialect, {
      clock: clock(),
      chain: ["free:m", "paid:m"],
      settings: { cooldown_s: 0 },
    });
    free.will(fails(503));
    await spend(2);
    await pass(DAY_MS);
    await spend(1);
    await api.projects.set.mutate({ name: "docs", ceiling: "free", budget: { limitUsd: 5, per: "month" } });
    await api.budgets.set.mutate({ budget: { limitUsd: 10, per: "day" } });
    for (let call = 0; call < 3; call++) await chat();
    await ledger.commit();

    // $3 in a day and a half is $2 a day, and April has 19.5 days to go.
    expect(await api.spend.burn.query()).toMatchObject([
      { project: null, spentUsd: "1.00", projectedUsd: "2.00", runsOutAt: null },
      { project: "docs", spentUsd: "3.00", projectedUsd: "42.00", runsOutAt: "2027-04-12T12:00:00.000Z" },
    ]);
    // A typical answer has 100 tokens, which cost a cent on the withheld model.
    expect(await api.spend.crossings.query({})).toEqual({
      crossed: 2,
      costUsd: "3.00",
      blockedByCeilings: 3,
      estimatedPreventedUsd: "0.03",
    });
    const changes = await api.spend.policyChanges.query({});
    expect(changes.flatMap(({ day, action }) => (day === "2027-04-11" ? action : [])).sort()).toEqual([
      "budget.set",
      "project.set",
    ]);

    const subjectsFor = async (project) =>
      (await api.spend.policyChanges.query({ days: 1, project })).map(({ subject }) => subject);
    expect(await subjectsFor("docs")).toContain("docs");
    expect(await subjectsFor("web")).toEqual(["fleet"]);

    const firstDay = { days: 1, lastDay: "2027-04-10" };
    expect((await api.spend.report.query(firstDay)).total.costUsd).toBe("2.00");
    expect(await api.spend.crossings.query(firstDay)).toMatchObject({
      costUsd: "2.00",
      blockedByCeilings: 0,
    });
    expect((await api.spend.policyChanges.query(firstDay)).map(({ day }) => day)).not.toContain("2027-04-11");
    await expect(api.spend.report.query({ days: 367 })).rejects.toThrow("A range has 1 to 366 days.");
  });
});
