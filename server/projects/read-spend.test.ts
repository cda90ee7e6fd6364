import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

const DAY_MS = 86_400_000;

const rollup = (stepS, daysAgo, project, costNanos, unpriced = 0) => ({
  stepS,
  project,
  costNanos,
  unpriced,
  start: new Date(Date.now() - daysAgo * DAY_MS),
  model: "box:paid",
  lane: "paid",
  attempts: 3,
  answered: 3,
  inputTokens: 0,
  outputTokens: 0,
});

onBothDatabases("a project's spend", (dialect) => {
  test("is the exact sum of its own hours, and counts what has no price", async () => {
    const { api, prisma } = await smallFleet(dialect);
    expect((await api.projects.show.query({ name: "docs" })).spentUsd).toBe("0.00");
    await prisma.trafficRollup.createMany({
      data: [
        rollup(3600, 1, "docs", 1_500_000_001n, 2),
        rollup(60, 1, "docs", 1_500_000_001n, 2),
        rollup(3600, 40, "docs", 10_000_000_000n),
        rollup(3600, 1, "web", 7n),
      ],
    });
    expect((await api.projects.show.query({ name: "docs" })).unpriced).toBe(2);
    expect(await api.projects.recentSpend.query()).toContainEqual({
      project: "docs",
      spentUsd: "1.500000001",
      unpriced: 2,
    });
  });
});
