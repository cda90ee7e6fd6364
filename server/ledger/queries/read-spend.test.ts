import { expect, test } from "vitest";
import { addTraffic } from "@/tests/support/rollups";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

const clock = { now: () => Date.parse("2027-03-31T12:00Z"), random: () => 0 };

onBothDatabases("a project's spend", (dialect) => {
  test("is the exact sum of its own hours and days, and counts what has no price", async () => {
    const server = await testServer(dialect, { clock });
    const { projects } = server.api;
    await projects.set.mutate({ name: "docs", ceiling: "paid" });
    await addTraffic(server, [
      ["2027-03-01T11:59Z", { costNanos: 10_000_000_000n, unpriced: 1 }],
      ["2027-03-01T12:00Z", { costNanos: 1n }],
      ["2027-03-02T00:00Z", { costNanos: 20n }],
      ["2027-03-31T11:00Z", { costNanos: 1_500_000_000n, unpriced: 2 }],
      ["2027-03-31T11:00Z", { project: "web", costNanos: 7n, unpriced: 5 }],
    ]);
    expect(await projects.recentSpend.query()).toContainEqual({
      project: "docs",
      spentUsd: "1.500000021",
      unpriced: 2,
    });
  });
});
