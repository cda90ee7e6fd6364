import { expect, test } from "vitest";
import { toUsd } from "@/common/money";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { answers, chunk, openStream } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const PRICES = { price_in: 5, price_out: 25, price_cache_read: 0.5, price_cache_write: 6.25 };

async function priced(dialect, paid) {
  const models = { paid: { ...PRICES, ...paid } };
  const fleet = await testFleet(dialect, { chain: ["paid:m"], wires: ["chat", "messages"], models });
  /** What one call costs when its provider reports this usage. */
  async function costOf(usage, body) {
    fleet.paid.will(answers("Hi", usage));
    const path = "prompt_tokens" in usage ? "/v1/chat/completions" : "/v1/messages";
    await (await fleet.post(path, { model: "main", messages: MESSAGES, max_tokens: 10, ...body })).text();
    return toUsd((await fleet.attempts()).at(-1).costNanos);
  }
  return { ...fleet, costOf };
}

onBothDatabases("the cost of an attempt", (dialect) => {
  test("is exact, however the provider counts", async () => {
    const { costOf, attempts } = await priced(dialect);
    expect(await costOf({ input_tokens: 6, cache_creation_input_tokens: 159_217, output_tokens: 2745 })).toBe(
      "1.06376125",
    );
    for (const usage of [
      { prompt_tokens: 1000, prompt_tokens_details: { cached_tokens: 900 }, completion_tokens: 0 },
      { prompt_tokens: 1000, prompt_cache_hit_tokens: 900, completion_tokens: 0 },
      { input_tokens: 100, cache_read_input_tokens: 900, output_tokens: 0 },
    ])
      expect(await costOf(usage)).toBe("0.00095");

    const reasoned = {
      prompt_tokens: 0,
      completion_tokens: 10,
      completion_tokens_details: { reasoning_tokens: 30 },
    };
    expect(await costOf({ ...reasoned, total_tokens: 40 })).toBe("0.001");
    expect(await costOf({ ...reasoned, completion_tokens: 40, total_tokens: 40 })).toBe("0.001");

    const routed = { prompt_tokens: 1, cost: 0.01, cost_details: { upstream_inference_cost: 0.2 } };
    expect(await costOf(routed)).toBe("0.01");
    expect(await costOf({ ...routed, is_byok: true })).toBe("0.21");

    expect(await costOf({ prompt_tokens: 0, completion_tokens: 0 }, { stream: true })).toBe("0.00");
    expect((await attempts()).at(-1).metering).toBe("reported");
  });

  test("takes the long-context rates past their threshold, as does its reservation", async () => {
    const long = {
      price_long_in: 10,
      price_long_out: 37.5,
      long_context_tokens: 10_000,
      context_window: 20_000,
    };
    const { costOf, api, attempts } = await priced(dialect, long);
    const usage = { cache_read_input_tokens: 9000, output_tokens: 1000 };
    expect(await costOf({ ...usage, input_tokens: 1000 })).toBe("0.0345");
    expect(await costOf({ ...usage, input_tokens: 1001 })).toBe("0.05651");

    await api.budgets.set.mutate({ budget: { limitUsd: 10, per: "day" } });
    await costOf({ input_tokens: 1, output_tokens: 1 }, { system: "x".repeat(30_000) });
    // The whole window at the long cache-write rate of $12.50, and ten tokens out at $37.50.
    expect(toUsd((await attempts()).at(-1).reservedNanos)).toBe("0.250375");
    expect(JSON.stringify(await api.registry.export.query())).toContain("price_long_out: 37.5");
  });

  test("is known for a stream whose client asked for no usage, and which gets none", async () => {
    const { chat, paid, attempts } = await priced(dialect);
    expect(await (await chat({ stream: true })).text()).not.toContain("prompt_tokens");
    expect(paid.requests[0].json.stream_options).toEqual({ include_usage: true });
    expect(await attempts()).toMatchObject([{ metering: "reported", costNanos: 185_000n }]);
  });
});

test("a price of zero on a model that has stopped being free is unknown, so no budget lets it through", async () => {
  const zero = { price_in: 0, price_out: 0, max_output_tokens: 100 };
  const fleet = await testFleet("sqlite", { chain: ["free:m"], models: { free: zero, paid: zero } });
  fleet.free.will(answers("Hi", { prompt_tokens: 1, completion_tokens: 1, cost: 0.02 }), answers());
  for (let call = 0; call < 2; call++) expect((await fleet.chat()).status).toBe(200);
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "day" } });
  expect((await fleet.chat()).headers.get("x-lanekeeper-error")).toBe("price_unknown");
  expect((await fleet.chat({ model: "paid:m" })).status).toBe(200);
  expect((await fleet.attempts()).map(({ costNanos }) => costNanos)).toEqual([20_000_000n, null, 0n]);
});

test("a client that leaves between the finish and the usage is booked an estimate, not the worst case", async () => {
  const fleet = await testFleet("sqlite", { chain: ["paid:m"] });
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "day" } });
  fleet.paid.will((response) => openStream(response).write(chunk({ content: "Hi" }, "stop")));
  const response = await fleet.chat({ stream: true, max_tokens: 100_000 });
  await response.body.cancel();
  await expect.poll(fleet.attempts).toMatchObject([{ metering: "estimated", outputTokens: 1 }]);
});
