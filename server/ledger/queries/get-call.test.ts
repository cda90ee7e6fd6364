import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a call that crossed in the gateway", (dialect) => {
  test("reads the same in its record, the list of crossings and every chart", async () => {
    const { api, chat, local, ledger } = await testFleet(dialect);
    local.will(fails(503));
    const response = await chat();
    await response.text();
    await ledger.commit();

    const costUsd = "0.000022";
    const call = await api.calls.get.query({ id: response.headers.get("x-lanekeeper-call-id") });
    expect(call).toMatchObject({
      outcome: "answered",
      requested: "main",
      attempts: [
        { model: "local:m", cause: "server_error", status: 503, costUsd: "0.00" },
        { model: "paid:m", cause: null, inputTokens: 12, outputTokens: 5, costUsd },
      ],
      crossings: [{ outcome: "crossed", fromLane: "local", toLane: "paid", costUsd }],
    });
    for (const range of ["1h", "24h", "all"]) {
      expect((await api.crossings.list.query({ range })).items).toEqual(call.crossings);
      for (const agent of [undefined, "ada"])
        expect(await api.crossings.chart.query({ range, agent })).toMatchObject({
          crossed: 1,
          blocked: 0,
          costUsd,
        });
      expect(await api.overview.traffic.query({ range })).toMatchObject({
        attempts: 2,
        answered: 1,
        spentUsd: costUsd,
      });
    }
  });
});
