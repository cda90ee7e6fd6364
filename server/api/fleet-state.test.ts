import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("the fleet's state", (dialect) => {
  test("a new server has done no step of the first run", async () => {
    const { api } = await testServer(dialect);
    expect((await api.overview.fleet.query()).setup).toEqual({
      model: false,
      project: false,
      key: false,
      call: false,
    });
  });

  test("the first run ends with an answered call, not with a failed one", async () => {
    const { api, chat, local, ledger } = await testFleet(dialect, { ceiling: "local" });
    const setupAfterCall = async () => {
      await (await chat()).text();
      await ledger.commit();
      return (await api.overview.fleet.query()).setup;
    };
    local.will(fails(500), answers());
    expect(await setupAfterCall()).toEqual({ model: true, project: true, key: true, call: false });
    expect((await setupAfterCall()).call).toBe(true);
  });

  test("names the models that are paid against expectation, and never suggests one for a first call", async () => {
    const { api, chat, free } = await testFleet(dialect, {
      models: { local: { price_in: 1 } },
      moreModels: [
        { id: "paid:new", provider: "paid" },
        { id: "paid:old", provider: "paid", status: "deprecated" },
      ],
    });
    expect((await api.overview.fleet.query()).cheapestModel).toBe("free:m");
    free.will(answers("Hi", { prompt_tokens: 1, completion_tokens: 1, cost: 0.01 }));
    await (await chat({ model: "free:m" })).text();
    await expect
      .poll(() => api.overview.fleet.query())
      .toMatchObject({
        cheapestModel: null,
        suspended: { count: 1, examples: ["free:m"] },
        contradicted: { count: 1, examples: ["local:m"] },
        uncurated: { count: 1, examples: ["paid:new"] },
        hasDiscovered: false,
      });
  });
});
