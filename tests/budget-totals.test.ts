import { expect, test } from "vitest";
import { toUsd } from "@/common/money";
import { charging, clockAt, dimeFleet } from "@/tests/support/budgets";
import { fails, hangs, streamsForever } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { serverProcess } from "@/tests/support/server-process";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a budget's totals", (dialect) => {
  test("turn at the fleet's midnight, keep a call in the day it began, and survive a restart", async () => {
    const clock = clockAt("2027-01-31T18:14:59Z");
    const fleet = await dimeFleet(dialect, { clock });
    await fleet.api.budgets.setTimeZone.mutate({ timeZone: "Asia/Kathmandu" });
    await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.20", per: "month" } });
    await fleet.spend(0.1);
    let answer;
    fleet.paid.will((...exchange) => (answer = () => charging(0.07)(...exchange)));
    const straddling = fleet.chat();
    await expect.poll(() => answer).toBeDefined();
    expect((await fleet.api.projects.show.query({ name: "docs" })).reservedUsd).toBe("0.10");
    await fleet.pass(1000);
    answer();
    await straddling;
    for (const status of [200, 200, 400]) expect((await fleet.spend(0.1)).status).toBe(status);
    await fleet.close();

    const { api, url } = await testServer(dialect, { storage: fleet.storage, clock });
    expect((await fleet.chat({}, { url })).headers.get("x-lanekeeper-error")).toBe("budget_exhausted");
    expect(await api.projects.show.query({ name: "docs" })).toMatchObject({
      spentUsd: "0.37",
      reservedUsd: "0.00",
      budget: { spentUsd: "0.20" },
    });
    expect((await api.spend.report.query({ by: "day" })).groups).toMatchObject([
      { name: "2027-02-01", costUsd: "0.20" },
      { name: "2027-01-31", costUsd: "0.17" },
    ]);
  });

  test("equal the sum of attempts after every kind of ending and a kill -9", {
    timeout: 180_000,
  }, async () => {
    const paid = { price_in: 0, price_out: 100, max_output_tokens: 1000, timeout_s: 2 };
    const fleet = await dimeFleet(dialect, { models: { paid }, settings: { cooldown_s: 0 } });
    await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: 100, per: "total" } });
    await fleet.close();
    const { url, stop } = await serverProcess(dialect, { storage: fleet.storage });
    const endings = [charging(0.03), fails(500), hangs(), streamsForever()];
    fleet.paid.will((response, request) => endings[request.json.seed % 4](response, request));
    await Promise.all(
      Array.from({ length: 100 }, async (_, seed) =>
        (await fleet.chat({ seed, stream: seed % 4 === 3 }, { url })).body.cancel(),
      ),
    );
    const cutShort = await fleet.chat({ seed: 3, stream: true }, { url });
    await stop("SIGKILL");
    await expect(cutShort.text()).rejects.toThrow();

    const { api, prisma, clock } = await testServer(dialect, { storage: fleet.storage });
    // Replicas wait this long before they take a silent one for dead.
    clock.advance(15_000);
    const show = () => api.projects.show.query({ name: "docs" });
    await expect.poll(async () => (await show()).reservedUsd, { timeout: 90_000 }).toBe("0.00");
    const attempts = await prisma.attempt.findMany({ orderBy: { callId: "asc" } });
    expect([attempts.length, attempts.at(-1)]).toMatchObject([
      101,
      { cause: "orphaned", costNanos: 100_000_000n },
    ]);
    const sumUsd = toUsd(attempts.reduce((sum, { costNanos }) => sum + costNanos, 0n));
    expect([(await show()).spentUsd, (await api.spend.report.query({})).total.costUsd]).toEqual([
      sumUsd,
      sumUsd,
    ]);
  });
});
