import { expect, test, vi } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { readText } from "@/tests/support/fleet";
import { hubClient, LEASE_LOST, letPass, sweep, testHub } from "@/tests/support/hub";
import { fails, streamsForever } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

const errorOf = (response) => [response.status, response.headers.get("x-lanekeeper-error")];

async function startStream({ local, openai }, apiKey, baseURL) {
  local.will(streamsForever());
  const stream = await openai({ apiKey, ...(baseURL && { baseURL }) }).chat.completions.create({
    model: "main",
    messages: [{ role: "user", content: "Go on" }],
    stream: true,
  });
  return { error: readText(stream).catch((error) => error) };
}

onBothDatabases("a lease", (dialect) => {
  test("once expired can neither renew, report, finish nor call a model, though its agent has claimed again", async () => {
    const { ada, addTask, task, pass, chatAs, local, ledger } = await testHub(dialect);
    const id = await addTask();
    const { leaseToken } = await ada.claim();
    expect((await chatAs(leaseToken)).status).toBe(200);
    await pass(61_000);
    const again = await ada.claim();
    expect(again.task).toMatchObject({ id, attempts: 1 });

    expect(await ada.heartbeat({ leaseToken })).toEqual(LEASE_LOST);
    expect(await ada.progress({ leaseToken, phase: "execution_finished" })).toEqual(LEASE_LOST);
    expect(await ada.finish({ leaseToken, outcome: "completed", result: "stale" })).toEqual(LEASE_LOST);
    expect(errorOf(await chatAs(leaseToken))).toEqual([400, "lease_lost"]);
    expect(local.requests).toHaveLength(1);
    await ada.finish({ leaseToken: again.leaseToken, outcome: "completed", result: "fresh" });
    await ledger.commit();
    expect(await task(id)).toMatchObject({
      state: "completed",
      result: "fresh",
      calls: 1,
      noGatewayCall: true,
    });
  });

  test("lasts five periods with a renewal lost and 20 rivals polling", async () => {
    const { ada, agent, addTask, task, pass } = await testHub(dialect);
    const id = await addTask();
    const { leaseToken } = await ada.claim();
    let step = 0;
    await pass(300_000, async () => {
      if (++step !== 7) expect((await ada.heartbeat({ leaseToken })).status).toBe(200);
      await Promise.all(Array.from({ length: 20 }, (_, index) => agent(`rival-${index}`).claim()));
    });
    await ada.finish({ leaseToken, outcome: "completed" });
    expect((await task(id)).executions).toMatchObject([{ agent: "ada", ending: "completed" }]);
  });

  test("does not expire until the hub has been up for a full period, after a restart, a jump of the clock or a loss of the database", async () => {
    const first = await testHub(dialect);
    await first.addTask();
    await first.ada.claim();
    await first.close();
    first.clock.advance(3_600_000);
    const server = await testServer(dialect, { storage: first.storage, clock: first.clock });
    const ending = async () => (await server.prisma.lease.findFirst()).ending;
    await letPass([server], 30_000);
    server.clock.advance(3_600_000);
    await sweep(server);
    await letPass([server], 30_000);
    const away = vi.spyOn(server.core.db, "now").mockRejectedValue(new Error("away"));
    await expect(sweep(server)).rejects.toThrow("away");
    away.mockRestore();
    await letPass([server], 30_000);
    expect(await ending()).toBeNull();
    await letPass([server], 30_000);
    expect(await ending()).toBe("expired");
  });

  test.each([
    ["the task's", { ceiling: "free" }, {}, undefined, "this task"],
    ["the claim's", {}, { maxCostLane: "free" }, undefined, "the worker that claimed"],
    ["its key's", {}, { maxCostLane: "paid" }, "free", "this key"],
  ])("keeps its calls under %s ceiling", async (_, fields, claim, ceiling, setBy) => {
    const { api, url, addTask, chatAs, local, paid, crossings } = await testHub(dialect);
    const { key } = await api.keys.create.mutate({ project: "docs", agent: "bob", ceiling });
    const taskId = await addTask(fields);
    const { leaseToken } = await hubClient(url, key).claim(claim);
    local.will(fails(500));
    expect((await (await chatAs(leaseToken)).json()).error.message).toContain(setBy);
    expect(paid.connections).toBe(0);
    expect(await crossings()).toMatchObject([{ outcome: "blocked", agent: "bob", taskId }]);
  });

  test("has its streams cut when its task is cancelled", async () => {
    const fleet = await testHub(dialect);
    const id = await fleet.addTask();
    const stream = await startStream(fleet, (await fleet.ada.claim()).leaseToken);
    await fleet.api.tasks.cancel.mutate({ id });
    expect((await stream.error).code).toBe("lease_lost");
    await expect.poll(() => fleet.local.open).toBe(0);
    expect(await fleet.task(id)).toMatchObject({ state: "cancelled", executions: [{ ending: "cancelled" }] });
  });

  test("is revoked with its key, and its task comes back without using an attempt", async () => {
    const fleet = await testHub(dialect);
    const id = await fleet.addTask();
    const { leaseToken } = await fleet.ada.claim();
    const stream = await startStream(fleet, leaseToken);
    await fleet.api.keys.revoke.mutate({ id: fleet.keyId });
    expect((await stream.error).message).toContain("revoked");
    expect((await fleet.chatAs(leaseToken)).ok).toBe(false);
    await fleet.pass(0);
    expect(await fleet.task(id)).toMatchObject({ state: "queued", attempts: 0, ending: "revoked" });
  });

  test("has a token that can neither claim nor administer, and is stored only as a hash", async () => {
    const { ada, addTask, url, prisma } = await testHub(dialect);
    await Promise.all([addTask(), addTask()]);
    const { leaseToken } = await ada.claim();
    expect((await hubClient(url, leaseToken).claim()).status).toBe(403);
    await expect(adminClient(url, leaseToken).tasks.list.query({})).rejects.toThrow("cannot administer");
    expect(JSON.stringify([await prisma.lease.findMany(), await prisma.auditEntry.findMany()])).not.toContain(
      leaseToken,
    );
  });
});

onPostgresql("a lease", () => {
  test("that ends on one replica has its stream cut on another", async () => {
    const fleet = await testHub("postgresql");
    const other = await testServer("postgresql", { storage: fleet.storage });
    await fleet.addTask();
    const { leaseToken } = await fleet.ada.claim();
    const stream = await startStream(fleet, leaseToken, `${other.url}/v1`);
    await fleet.ada.finish({ leaseToken, outcome: "waiting" });
    expect((await stream.error).code).toBe("lease_lost");
  });
});
