import fc from "fast-check";
import { expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { answers, fails, hangs, sendJson, streamsForever } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";

const USD = 1_000_000_000n;
const DAY_MS = 86_400_000;
const errorOf = (response) => response.headers.get("x-lanekeeper-error");
const using = (outputTokens) => answers("Hi", { prompt_tokens: 0, completion_tokens: outputTokens });

const withoutUsage = (response) => sendJson(response, 200, { choices: [{ message: { content: "Hi" } }] });

/** Input is free and output costs $100 a million, so a cap of 1,000 tokens is at worst $0.10. */
async function budgeted(dialect, limitUsd, { per = "total", paid, ...options } = {}) {
  const models = { paid: { price_in: 0, price_out: 100, max_output_tokens: 1000, ...paid } };
  const fleet = await testFleet(dialect, { chain: ["paid:m"], models, ...options });
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd, per } });
  const totals = async () => {
    await fleet.ledger.commit();
    const row = await fleet.prisma.spend.findFirst({ where: { account: "project:docs", period: "total" } });
    return [row?.spentNanos ?? 0n, row?.reservedNanos ?? 0n];
  };
  return { ...fleet, totals };
}

/** Fifty calls at once that each use their worst case. The provider answers none until it has been left alone for a while. */
async function stampede(fleet, urls) {
  fleet.paid.will((...exchange) => setTimeout(() => using(1000)(...exchange), 300));
  const responses = await Promise.all(
    Array.from({ length: 50 }, (_, n) => fleet.chat({}, { url: urls[n % urls.length] })),
  );
  expect(responses.filter(({ ok }) => ok)).toHaveLength(10);
  expect(responses.filter(({ ok }) => !ok).map(errorOf)).toEqual(Array(40).fill("budget_exhausted"));
}

onBothDatabases("budgets", (dialect) => {
  test("fifty calls at once cannot overshoot, in a new period either", async () => {
    const fleet = await budgeted(dialect, "1", { per: "day" });
    await stampede(fleet, [fleet.url]);
    expect(await fleet.totals()).toEqual([USD, 0n]);
    fleet.clock.advance(DAY_MS);
    await fleet.core.events.applyCommitted();
    await stampede(fleet, [fleet.url]);
    expect([await fleet.totals(), fleet.paid.requests.length]).toEqual([[2n * USD, 0n], 20]);
  });

  test("a call that is short only of others' reservations waits for them", async () => {
    const fleet = await budgeted(dialect, "0.15");
    fleet.paid.will((...exchange) => setTimeout(() => using(10)(...exchange), 50));
    const responses = await Promise.all([fleet.chat(), fleet.chat(), fleet.chat()]);
    expect([responses.map(({ status }) => status), fleet.paid.mostOpen]).toEqual([[200, 200, 200], 1]);

    fleet.paid.will(hangs());
    void fleet.chat().catch(() => {});
    await expect.poll(() => fleet.paid.open).toBe(1);
    const impatience = setInterval(() => fleet.clock.advance(1000), 20);
    const refused = await fleet.chat().finally(() => clearInterval(impatience));
    expect([refused.status, refused.headers.get("x-should-retry")]).toEqual([503, null]);
  });

  test("a call that a budget turns away uses none of the model's requests a minute", async () => {
    const fleet = await budgeted(dialect, "0.05", { paid: { rpm: 1 } });
    expect(errorOf(await fleet.chat())).toBe("budget_exhausted");
    expect((await fleet.chat({ max_tokens: 10 }, { signal: AbortSignal.timeout(30_000) })).status).toBe(200);
  });

  test("when the money is gone, free models go on and paid ones see nothing", async () => {
    const fleet = await budgeted(dialect, "0.05", { chain: ["free:m", "paid:m"] });
    expect((await fleet.chat()).status).toBe(200);
    fleet.free.will(fails(503));
    expect((await fleet.chat()).status).toBe(503);
    const refused = await fleet.chat({ model: "paid:m" });
    expect(await refused.json()).toMatchObject({
      error: {
        code: "budget_exhausted",
        message:
          'Too little is left of the budget of the project "docs" for a paid call to the model paid:m.',
      },
    });
    expect(["needed", "left"].map((name) => refused.headers.get(`x-lanekeeper-budget-${name}-usd`))).toEqual([
      "0.10",
      "0.05",
    ]);
    expect(await fleet.crossings()).toMatchObject([
      { outcome: "blocked", fromModel: "free:m", cause: "server_error" },
      { outcome: "blocked", fromModel: null, cause: "budget_exhausted" },
    ]);

    await fleet.api.budgets.set.mutate({ project: "docs", budget: null });
    await fleet.api.budgets.set.mutate({ budget: { limitUsd: 0, per: "month" } });
    expect(await (await fleet.chat({ model: "paid:m", max_tokens: 1 })).text()).toContain(
      "the monthly budget of the fleet",
    );
    expect(fleet.paid.connections).toBe(0);
  });

  test("the worst case is what is reserved, and what has none is refused with the fix", async () => {
    const unpriced = { id: "paid:new", provider: "paid", cost_lane: "paid", max_output_tokens: 10 };
    const fleet = await budgeted(dialect, "100", {
      paid: { price_in: 1, context_window: 1_000_000 },
      moreModels: [unpriced],
    });
    const image = [
      { role: "user", content: [{ type: "image_url", image_url: { url: "https://example.com/a.png" } }] },
    ];
    const bodies = [{}, { max_tokens: -1 }, { max_tokens: 10, n: 4 }, { max_tokens: 10, messages: image }];
    for (const body of bodies) await fleet.chat(body);
    const input = (body) =>
      BigInt(Buffer.byteLength(JSON.stringify({ model: "main", messages: MESSAGES, ...body })) + 2000) *
      1000n;
    expect(fleet.paid.requests.map(({ json }) => json.max_tokens)).toEqual([1000, 1000, 10, 10]);
    expect((await fleet.attempts()).map(({ reservedNanos }) => reservedNanos)).toEqual([
      input(bodies[0]) + 100_000_000n,
      input(bodies[1]) + 100_000_000n,
      input(bodies[2]) + 4_000_000n,
      USD + 1_000_000n,
    ]);

    for (const [body, fix] of [
      [{ model: "paid:new" }, "enter its input and output prices"],
      [{ n: "\u00a04" }, "that is not a number"],
      [{ best_of: "1_0" }, "that is not a number"],
      [{ service_tier: "priority" }, "its `service_tier`, which has a fee of its own"],
      [{ tools: [{ type: "web_search" }] }, "the provider-run tool `web_search`"],
      [{ tools: [{ type: "búsqueda" }] }, "the provider-run tool `b…squeda`"],
    ])
      expect(await (await fleet.chat(body)).json()).toMatchObject({
        error: { code: "price_unknown", message: expect.stringContaining(fix) },
      });
    await fleet.api.registry.applyImport.mutate({
      text: JSON.stringify({ version: 1, models: [{ ...unpriced, price_in: 1, price_out: 1 }] }),
    });
    expect((await fleet.chat({ model: "paid:new" })).status).toBe(200);
  });

  test("however attempts end, nothing stays reserved and the total is their sum", async () => {
    const fleet = await budgeted(dialect, "10", { paid: { timeout_s: 1 }, settings: { cooldown_s: 0 } });
    fleet.paid.will(using(500), fails(500), withoutUsage, hangs(), streamsForever());
    for (let call = 0; call < 4; call++) await fleet.chat();
    await (await fleet.chat({ stream: true })).body.cancel();
    await expect.poll(async () => (await fleet.calls()).at(-1).outcome).toBe("abandoned");
    const attempts = await fleet.attempts();
    expect(attempts).toMatchObject([
      { metering: "reported", costNanos: USD / 20n },
      { metering: null, costNanos: 0n },
      { metering: "reserved", costNanos: USD / 10n },
      { metering: "reserved", costNanos: USD / 10n, cause: "timeout" },
      { metering: "estimated", cause: "abandoned" },
    ]);
    expect(await fleet.totals()).toEqual([attempts.reduce((sum, { costNanos }) => sum + costNanos, 0n), 0n]);
  });

  test("an attempt whose server is taken for dead settles once, at its reservation", async () => {
    const fleet = await budgeted(dialect, "1");
    let answer;
    fleet.paid.will((...exchange) => (answer = () => using(1)(...exchange)));
    const response = fleet.chat();
    await expect.poll(() => answer).toBeDefined();
    await fleet.prisma.call.updateMany({ data: { replica: "dead" } });
    await expect.poll(fleet.totals, { timeout: 30_000 }).toEqual([USD / 10n, 0n]);

    answer();
    await response;
    expect(await fleet.attempts()).toMatchObject([{ cause: "orphaned", metering: "reserved" }]);
    expect(await fleet.totals()).toEqual([USD / 10n, 0n]);
  });

  test("a commit whose reply is lost counts once, and keeps nothing reserved", async () => {
    const fleet = await budgeted(dialect, "1");
    fleet.paid.will(using(500));
    const { db } = fleet.core;
    const direct = db.direct.bind(db);
    db.direct = async (work) => {
      const result = await direct(work);
      if (fleet.paid.requests.length === 1 && (await fleet.prisma.attempt.count()) === 2) {
        db.direct = direct;
        throw new Error("the connection was lost");
      }
      return result;
    };
    expect([(await fleet.chat()).status, (await fleet.chat()).status]).toEqual([200, 503]);
    expect([await fleet.totals(), fleet.paid.requests.length]).toEqual([[USD / 20n, 0n], 1]);
  });

  test("spent plus reserved never passes the limit", async () => {
    const fleet = await budgeted(dialect, "0", { settings: { cooldown_s: 0 } });
    let limit = 0n;
    const seen = [];
    fleet.paid.will(async (response, request) => {
      const [spent, reserved] = await fleet.totals();
      seen.push(spent + reserved <= limit && reserved > 0n);
      const { share } = request.json;
      (share < 0 ? fails(500) : using(Math.floor((request.json.max_tokens * share) / 4)))(response, request);
    });
    const calls = fc.array(
      fc.record({ max_tokens: fc.integer({ min: 1, max: 1000 }), share: fc.integer({ min: -1, max: 4 }) }),
      { minLength: 8, maxLength: 20 },
    );
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 40 }), calls, async (cents, bodies) => {
      limit += (BigInt(cents) * USD) / 100n;
      await fleet.api.budgets.set.mutate({
        project: "docs",
        budget: { limitUsd: `${limit}e-9`, per: "total" },
      });
      await Promise.all(bodies.map((body) => fleet.chat(body)));
      const [spent, reserved] = await fleet.totals();
      expect([spent <= limit, reserved]).toEqual([true, 0n]);
    });
    await fc.assert(property, { seed: 2027, numRuns: 6 });
    expect(new Set(seen)).toEqual(new Set([true]));
  });
});

onPostgresql("budgets over replicas", () => {
  test("two replicas together cannot overshoot", async () => {
    const fleet = await budgeted("postgresql", "1");
    const other = await testServer("postgresql", { storage: fleet.storage });
    await stampede(fleet, [fleet.url, other.url]);
    await other.ledger.commit();
    expect(await fleet.totals()).toEqual([USD, 0n]);
  });
});
