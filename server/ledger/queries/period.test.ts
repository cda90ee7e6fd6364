import { expect, test } from "vitest";
import { clockAt, dimeFleet } from "@/tests/support/budgets";
import { fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a custom range", (dialect) => {
  test("bounds every chart, total and list at both ends", async () => {
    const clock = clockAt("2027-03-08T22:30Z");
    const fleet = await dimeFleet(dialect, {
      clock,
      chain: ["local:m", "paid:m"],
      settings: { cooldown_s: 0 },
    });
    fleet.local.will(fails(503));
    // At 22:30 on the 8th, 10:30 and 22:30 on the 9th, and 10:30 on the 10th.
    for (const usd of [0.01, 0.02, 0.04, 0.08]) {
      await fleet.spend(usd);
      await fleet.pass(12 * 3_600_000);
    }
    const { overview, crossings, calls } = fleet.api;
    const cases = [
      ["2027-03-08T22:00Z/2027-03-08T23:00Z", 1, "0.01"],
      ["2027-03-09T18:00Z/2027-03-10T09:00Z", 1, "0.04"],
      ["2027-03-08T23:00Z/2027-03-10T10:00Z", 2, "0.06"],
      ["2027-03-08T12:00+02:00/2027-03-10T13:00+02:00", 4, "0.15"],
      ["2027-03-10T10:30Z/2027-03-10T10:31Z", 1, "0.08"],
      ["2027-03-10T10:00Z/2027-03-10T10:30Z", 0, "0.00"],
      ["2020-01-01T00:00Z/2027-03-10T00:00Z", 3, "0.07"],
    ];
    for (const [range, count, usd] of cases) {
      const traffic = await overview.traffic.query({ range });
      const charts = [
        await crossings.chart.query({ range }),
        await crossings.chart.query({ range, agent: "ada" }),
      ];
      const lists = [await crossings.list.query({ range }), await calls.list.query({ range })];
      const counts = [
        traffic.answered,
        ...charts.map(({ crossed }) => crossed),
        ...lists.map(({ items }) => items.length),
      ];
      expect(new Set(counts), range).toEqual(new Set([count]));
      expect([traffic.spentUsd, traffic.spenders[0]?.spentUsd ?? "0.00"], range).toEqual([usd, usd]);
      expect(traffic.points.length).toBeLessThanOrEqual(60);
    }
    for (const range of ["2027-03-10T00:00Z/2027-03-09T00:00Z", "2027-03-09T00:00/2027-03-10T00:00", "night"])
      await expect(overview.traffic.query({ range })).rejects.toThrow("a start and a later end");
  });
});
