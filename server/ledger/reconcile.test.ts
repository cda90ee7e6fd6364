import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { testHub } from "@/tests/support/hub";
import { answers, fails } from "@/tests/support/mock-provider";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

const DIME = 100_000_000n;
const models = { paid: { price_in: 0, price_out: 100, max_output_tokens: 1000 } };
const forACent = answers("Hi", { prompt_tokens: 0, completion_tokens: 100 });

/** A lease and a run whose calls cross to a paid model, which costs a cent and at worst a dime. */
async function leaseAndRun(dialect) {
  const hub = await testHub(dialect, { models, settings: { cooldown_s: 0 } });
  await hub.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "10", per: "total" } });
  hub.local.will(fails(500));
  hub.paid.will(forACent);
  await hub.addTask();
  const { leaseToken } = await hub.ada.claim();
  const run = await hub.api.runs.start.mutate({ project: "docs", program: "make" });
  async function totals() {
    await hub.ledger.commit();
    const { calls, costNanos } = (await hub.prisma.leaseUsage.findFirst()) ?? {};
    const { unanswered, unsettled, crossed, blocked, spentUsd } = await hub.api.runs.get.query({
      id: run.id,
    });
    return { lease: { calls, costNanos }, run: { unanswered, unsettled, crossed, blocked, spentUsd } };
  }
  return { ...hub, tokens: [leaseToken, run.key], totals };
}

/** The next commit of the ledger fails, before or after it has gone through. */
function failNextCommit({ core: { db } }, isStored) {
  const direct = db.direct.bind(db);
  db.direct = async (work) => {
    db.direct = direct;
    if (isStored) await direct(work);
    throw new Error("the connection was lost");
  };
}

onBothDatabases("the totals of leases and runs", (dialect) => {
  test("count a batch once, whether its commit failed or only its reply was lost", async () => {
    const hub = await leaseAndRun(dialect);
    const headers = (token) => ({ authorization: `Bearer ${token}`, "x-lanekeeper-max-cost-lane": "free" });
    for (const isStored of [true, false])
      for (const token of hub.tokens) {
        failNextCommit(hub, isStored);
        expect((await hub.chat({ model: "paid:m" }, { headers: headers(token) })).ok).toBe(false);
        await hub.ledger.commit().catch(() => hub.ledger.commit());
      }
    expect(await hub.totals()).toEqual({
      lease: { calls: 2, costNanos: 0n },
      run: { unanswered: 2, unsettled: 0, crossed: 0, blocked: 2, spentUsd: "0.00" },
    });
  });

  test("take an orphan's cost once, though its server was alive and settles it too", async () => {
    const hub = await leaseAndRun(dialect);
    const held = [];
    hub.paid.will((...exchange) => held.push(() => forACent(...exchange)));
    const responses = hub.tokens.map((token) => hub.chatAs(token));
    await expect.poll(() => held.length).toBe(2);
    expect((await hub.totals()).run).toMatchObject({ unsettled: 1, crossed: 1 });

    await hub.prisma.call.updateMany({ data: { replica: "dead" } });
    const orphaned = {
      lease: { calls: 1, costNanos: DIME },
      run: { unanswered: 1, unsettled: 0, crossed: 1, blocked: 0, spentUsd: "0.10" },
    };
    await expect.poll(hub.totals, { timeout: 30_000 }).toEqual(orphaned);
    for (const answer of held) answer();
    await Promise.all(responses);
    expect(await hub.totals()).toEqual(orphaned);
    expect(await hub.crossings()).toMatchObject([{ costNanos: DIME }, { costNanos: DIME }]);
    expect(hub.ledger.totals).toMatchObject({ attempts: { paid: 2 }, costNanos: { paid: 2n * DIME } });
  });

  test("and the metrics take an orphan whose settler lost the reply to its commit", async () => {
    const hub = await leaseAndRun(dialect);
    const held = [];
    hub.paid.will((...exchange) => held.push(() => forACent(...exchange)));
    const response = hub.chat();
    await expect.poll(() => held.length).toBe(1);
    await hub.ledger.commit();
    failNextCommit(hub, true);
    await hub.prisma.call.updateMany({ data: { replica: "dead" } });
    await expect.poll(() => hub.ledger.totals.costNanos.paid, { timeout: 30_000 }).toBe(DIME);
    held[0]();
    await response;
  });
});

onBothDatabases("a batch that failed", (dialect) => {
  test("counts no crossing that it refused, and is written again however large it is", async () => {
    const hub = await leaseAndRun(dialect);
    const { ledger, prisma } = hub;
    hub.local.will(async (...exchange) => {
      await ledger.commit();
      failNextCommit(hub, false);
      fails(500)(...exchange);
    });
    expect((await hub.chat()).status).toBe(503);
    await ledger.commit();
    expect(ledger.totals.crossings.crossed).toBe(0);

    const attempt = await prisma.attempt.findFirst();
    const ids = Array.from({ length: 33_000 }, (_, index) => `call ${index}`);
    failNextCommit(hub, false);
    for (const callId of ids) ledger.startAttempt({ ...attempt, callId });
    await expect(ledger.commit()).rejects.toThrow("the connection was lost");
    await ledger.commit();
    // Prisma cannot split a list that stands beside a negation.
    const where = { callId: { in: ids.slice(-2000) }, durationMs: { not: null } };
    expect(await prisma.attempt.findMany({ where, select: { callId: true } })).toHaveLength(2000);
  });
});

test("a ledger that cannot be written takes no calls past its backlog, even ones that it only counts", async () => {
  const { ledger, core, chat } = await testHub("sqlite");
  await chat({ model: "paid:m" }, { headers: { "x-lanekeeper-max-cost-lane": "free" } });
  await ledger.commit();
  const [call, crossing] = [await core.db.prisma.call.findFirst(), await core.db.prisma.crossing.findFirst()];
  const blocked = { ...crossing, at: crossing.at.getTime() };
  const direct = vi.spyOn(core.db, "direct").mockRejectedValue(new Error("the disk is full"));
  expect((await chat({ model: "local:m" })).status).toBe(200);
  await expect(ledger.commit()).rejects.toThrow("the disk is full");
  for (let count = 0; count < 100_000; count++) ledger.countOnly(call, false, blocked);
  expect((await chat({ model: "local:m" })).status).toBe(503);

  direct.mockRestore();
  await ledger.commit();
  expect((await chat({ model: "local:m" })).status).toBe(200);
  expect(await core.db.prisma.incident.findMany()).toMatchObject([{ count: 100_001 }]);
});

onPostgresql("a commit that is still under way when it is tried again", () => {
  test("is waited for, so that its reservation is freed and its call counts once", async () => {
    const hub = await leaseAndRun("postgresql");
    const slow = new pg.Client(hub.storage.env.LANEKEEPER_DATABASE_URL);
    await slow.connect();
    onTestFinished(() => slow.end());
    const { db } = hub.core;
    const direct = db.direct.bind(db);
    const run = async ({ sql, json }) => (await slow.query(sql, [json])).rows;
    db.direct = async (work) => {
      db.direct = direct;
      await slow.query("BEGIN");
      for (const statement of await work(run)) await run(statement);
      throw new Error("the connection was lost");
    };
    expect((await hub.chatAs(hub.tokens[0], { model: "paid:m" })).status).toBe(503);

    const waiting =
      "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))";
    await expect.poll(async () => (await slow.query(waiting)).rowCount).toBe(1);
    await slow.query("COMMIT");
    expect((await hub.totals()).lease).toEqual({ calls: 1, costNanos: 0n });
    expect(await hub.prisma.spend.findMany({ where: { reservedNanos: { not: 0n } } })).toEqual([]);
    expect(await hub.attempts()).toMatchObject([{ cause: "cut", costNanos: 0n }]);
  });
});
