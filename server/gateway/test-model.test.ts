import { expect, test } from "vitest";
import { MODEL_TESTS } from "@/common/model-tests";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails, sendJson } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("testing a model", (dialect) => {
  test("a test is a small call on the provider's own wire, and is in the ledger", async () => {
    const fleet = await testFleet(dialect, {
      providers: { free: { wires: ["messages"] }, paid: { wires: ["responses"] } },
      moreModels: [{ id: "local:nomic-embed", provider: "local", cost_lane: "local" }],
    });
    fleet.local.will(answers(), (response) => sendJson(response, 200, { data: [{ embedding: [1] }] }));
    for (const id of ["local:m", "local:nomic-embed", "free:m", "paid:m"])
      expect(await fleet.api.calls.testModel.mutate({ id, maxLane: "paid" })).toMatchObject({
        problem: null,
      });
    expect(fleet.paid.requests[0].json.max_output_tokens).toBe(16);
    expect((await fleet.api.calls.list.query({ project: MODEL_TESTS })).items).toMatchObject([
      { wire: "responses", attempts: [{ costUsd: "0.000022" }] },
      ...["messages", "embeddings", "chat"].map((wire) => ({ wire, outcome: "answered" })),
    ]);
    await expect(fleet.api.projects.set.mutate({ name: MODEL_TESTS, ceiling: "free" })).rejects.toThrow(
      "reserved",
    );
  });

  test("the lane agreed to, and the fleet's budget, ceiling and hold, each stop a test", async () => {
    const { api, paid } = await testFleet(dialect);
    const problemOf = async (maxLane = "paid") =>
      (await api.calls.testModel.mutate({ id: "paid:m", maxLane })).problem;
    expect(await problemOf("free")).toContain('above the cost lane ceiling "free"');
    await api.budgets.set.mutate({ budget: { per: "day", limitUsd: "0.001" } });
    expect(await problemOf()).toContain("daily budget of the fleet");
    await api.projects.setFleetCeiling.mutate({ ceiling: "free" });
    expect(await problemOf()).toContain("set by the fleet");
    await api.holds.place.mutate({ scope: "fleet", reason: "Lunch" });
    expect(await problemOf()).toContain("Lunch");
    expect(paid.connections).toBe(0);
  });
});

test("the server's ceiling stops a test", async () => {
  const { api } = await testFleet("sqlite", { env: { LANEKEEPER_MAX_COST_LANE: "local" } });
  const { problem } = await api.calls.testModel.mutate({ id: "free:m", maxLane: "paid" });
  expect(problem).toContain("LANEKEEPER_MAX_COST_LANE");
});

test("health shows a circuit opening and cooling down, and a passed test closes it", async () => {
  const fleet = await testFleet("sqlite");
  const health = async () => (await fleet.api.calls.health.query()).find(({ model }) => model === "local:m");
  fleet.local.will(fails(503));
  for (let call = 0; call < 3; call++) await fleet.chat();
  const lastFailure = { cause: "server_error", status: 503 };
  expect(await health()).toMatchObject({ circuit: "open", failuresInARow: 3, lastFailure });
  fleet.clock.advance(15_000);
  expect(await health()).toMatchObject({ circuit: "half_open" });
  fleet.local.will(answers());
  await fleet.api.calls.testModel.mutate({ id: "local:m", maxLane: "local" });
  expect(await health()).toMatchObject({ circuit: "closed", recent: [true, true, true, false], lastFailure });
});
