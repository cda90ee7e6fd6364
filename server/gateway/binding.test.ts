import { expect, test } from "vitest";
import { MESSAGES, readText, testFleet } from "@/tests/support/fleet";
import { answers, fails, hangs, streamsForever } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

const HOLD = { scope: "agent", project: "docs", agent: "ada", reason: "looping on one file" };

/** Starts an endless stream, and resolves with the promise of the error that ends it. */
async function runningStream(fleet, mock, options) {
  mock.will(streamsForever());
  const stream = await fleet
    .openai(options)
    .chat.completions.create({ model: "main", messages: MESSAGES, stream: true });
  mock.will(answers());
  return { ended: readText(stream).catch((error) => error) };
}

onBothDatabases("changes bind calls in flight", (dialect) => {
  test("a hold cuts the stream and refuses the next call, until it is released", async () => {
    const fleet = await testFleet(dialect);
    const { ended } = await runningStream(fleet, fleet.local);
    const { id } = await fleet.api.holds.place.mutate(HOLD);
    const refused = await fleet
      .openai({ maxRetries: 2 })
      .chat.completions.create({ model: "main", messages: MESSAGES })
      .catch((error) => error);

    expect(await ended).toMatchObject({
      code: "held",
      message: expect.stringContaining("looping on one file"),
    });
    expect(refused).toMatchObject({ status: 400, code: "held" });
    await expect.poll(() => fleet.local.open).toBe(0);
    expect(await fleet.calls()).toMatchObject([
      { outcome: "cut", cause: "held" },
      { outcome: "refused", cause: "held" },
    ]);
    expect(await fleet.attempts()).toMatchObject([{ cause: "cut", metering: "estimated" }]);

    await fleet.api.holds.release.mutate({ id });
    expect((await fleet.chat()).status).toBe(200);
    expect(fleet.paid.connections).toBe(0);
  });

  test("an agent key cannot escape its hold under another name, and other agents go on", async () => {
    const fleet = await testFleet(dialect);
    await fleet.api.holds.place.mutate(HOLD);
    const { key } = await fleet.api.keys.create.mutate({ project: "docs" });
    const statusAs = async (agent, key) =>
      (await fleet.chat({}, { headers: { "x-lanekeeper-agent": agent, authorization: `Bearer ${key}` } }))
        .status;
    expect([
      await statusAs("bob", fleet.key),
      await statusAs("ada", key),
      await statusAs("bob", key),
    ]).toEqual([400, 400, 200]);
  });

  test("a hold reaches a call that is queued or waiting to retry", async () => {
    const fleet = await testFleet(dialect, {
      models: { local: { max_concurrent: 1 } },
      settings: { retries: 1, max_wait_s: 300 },
    });
    fleet.local.will(fails(429, {}, { "retry-after": "200" }), hangs());
    const calls = [fleet.chat(), fleet.chat(), fleet.chat()];
    await expect.poll(() => fleet.local.requests.length).toBe(2);
    await fleet.api.holds.place.mutate({ scope: "fleet", reason: "stop" });
    for (const response of await Promise.all(calls))
      expect(response.headers.get("x-lanekeeper-error")).toBe("held");
    expect([fleet.local.requests.length, fleet.paid.connections]).toEqual([2, 0]);
  });

  test("lowering the ceiling cuts a paid stream", async () => {
    const fleet = await testFleet(dialect, { chain: ["paid:m"] });
    const { ended } = await runningStream(fleet, fleet.paid);
    await fleet.api.projects.setFleetCeiling.mutate({ ceiling: "free" });
    expect(await ended).toMatchObject({ code: "cost_lane_ceiling_exceeded" });
  });

  test("revoking a key cuts its stream and refuses its next call", async () => {
    const fleet = await testFleet(dialect);
    const { ended } = await runningStream(fleet, fleet.local);
    await fleet.api.keys.revoke.mutate({ id: fleet.keyId });
    expect((await fleet.chat()).status).toBe(401);
    expect(await ended).toMatchObject({ code: "unauthorized" });
  });

  test("stopping the server ends its streams with an error, and the ledger has them after a restart", async () => {
    const fleet = await testFleet(dialect);
    const { ended } = await runningStream(fleet, fleet.local);
    await fleet.close();
    expect(await ended).toBeInstanceOf(Error);
    const restarted = await testServer(dialect, { storage: fleet.storage });
    expect(await restarted.prisma.call.findMany()).toMatchObject([{ outcome: "cut", cause: "unavailable" }]);
  });
});

onPostgresql("replicas", () => {
  test("a hold placed on one binds on another", async () => {
    const fleet = await testFleet("postgresql");
    const other = await testServer("postgresql", { storage: fleet.storage });
    const { ended } = await runningStream(fleet, fleet.local, { baseURL: `${other.url}/v1` });
    await fleet.api.holds.place.mutate(HOLD);
    expect(await ended).toMatchObject({ code: "held" });
    expect((await fleet.chat({}, { url: other.url })).headers.get("x-lanekeeper-error")).toBe("held");
  });

  test("one that cannot confirm its revision cuts its streams and answers 503, until it can", async () => {
    const fleet = await testFleet("postgresql");
    const { ended } = await runningStream(fleet, fleet.local);
    await fleet.prisma.$executeRawUnsafe('ALTER TABLE "Event" RENAME TO "Away"');
    fleet.clock.advance(5000);
    expect(await ended).toMatchObject({ code: "unavailable" });
    expect((await fleet.chat()).status).toBe(503);
    await fleet.prisma.$executeRawUnsafe('ALTER TABLE "Away" RENAME TO "Event"');
    await expect.poll(async () => (await fleet.chat()).status).toBe(200);
  });
});
