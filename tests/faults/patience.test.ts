import { describe, expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails, hangs } from "@/tests/support/mock-provider";
import { midway, opensOnly, PRIMARY_TEXT, withoutUsage } from "./behaviours";
import { FALLBACK_TEXT, PATHS, startTrials } from "./paths";

/** A behaviour that waits for the test: `release(behaviour)` answers every request so far. */
function held() {
  const waiting = [];
  const behaviour = (...args) => waiting.push(args);
  return Object.assign(behaviour, { release: (next) => waiting.splice(0).map((args) => next(...args)) });
}

const STAGES = [
  { label: "before the headers", primary: [hangs()] },
  { label: "before the first token", primary: [opensOnly] },
  { label: "in mid-stream", primary: [midway()], waitsForText: true },
  { label: "while the answer is held", primary: [midway()], delivery: "whole" },
  { label: "during a plain call", primary: [hangs()], stream: false },
];

describe.each(PATHS)("a $client client of a $provider provider", (path) => {
  test("leaving at any stage closes the provider's socket, starts no fallback and blames no model", async () => {
    const retrying = {
      primary: [fails(429, undefined, { "retry-after": "500" })],
      settings: { max_wait_s: 600 },
    };
    const [waiter, ...trials] = await startTrials(path, [retrying, ...STAGES]);
    async function leave({ spec, ask, primary, fallback, calls, fleet, ids }, cause) {
      const leaving = new AbortController();
      const seen = ask({ signal: leaving.signal, onText: () => leaving.abort() });
      await expect.poll(() => primary.requests.length).toBe(1);
      if (cause !== "abandoned") await expect.poll(calls).toMatchObject([{ attempts: [{ cause }] }]);
      if (!spec.waitsForText) leaving.abort();
      await seen;
      await expect
        .poll(calls, { message: spec.label })
        .toMatchObject([{ outcome: "abandoned", attempts: [{ cause }] }]);
      await expect.poll(() => primary.open).toBe(0);
      expect(fallback.connections).toBe(0);
      expect(
        fleet.gateway.health.report().find(({ model }) => model === ids.primary)?.failuresInARow ?? 0,
      ).toBe(0);
    }
    await Promise.all([leave(waiter, "rate_limited"), ...trials.map((trial) => leave(trial, "abandoned"))]);
  });

  test("a model that is down for a minute is spared, probed once a cooldown, and used again once it is back", async () => {
    const [{ ask, primary, fleet }] = await startTrials(path, [
      { primary: [fails(503)], settings: { retries: 0 } },
    ]);
    for (let second = 0; second < 60; second += 10) {
      for (let call = 0; call < 3; call++) expect((await ask()).text).toBe(FALLBACK_TEXT);
      fleet.clock.advance(10_000);
    }
    expect(primary.requests.length).toBeLessThanOrEqual(8);
    primary.will(answers(PRIMARY_TEXT));
    fleet.clock.advance(15_000);
    expect([(await ask()).text, (await ask()).text]).toEqual([PRIMARY_TEXT, PRIMARY_TEXT]);
  });
});

test("after 15 silent seconds a stream is opened with keep-alives, and can still fail over or fail", async () => {
  const silent = held();
  const specs = [
    { primary: [silent], settings: { retries: 0 } },
    { primary: [silent], fallback: [fails(503)], settings: { retries: 0 } },
  ];
  const byPath = [];
  for (const path of PATHS.slice(0, 3)) byPath.push(await startTrials(path, specs));
  const asked = byPath.map((trials) => trials.map(({ ask }) => ask()));
  await expect.poll(() => byPath.flat().every(({ primary }) => primary.open === 1)).toBe(true);
  const opened = await Promise.all(byPath.map(([{ post }]) => post()));
  silent.release(fails(503));

  for (const response of opened) {
    expect(response.status).toBe(200);
    // Neither is known yet.
    expect(["model", "crossings"].map((name) => response.headers.get(`x-lanekeeper-${name}`))).toEqual([
      null,
      null,
    ]);
    expect(await response.text()).toMatch(/^(: keep-alive|event: (ping|keepalive))/);
  }
  for (const [rescued, failed] of asked) {
    expect(await rescued).toMatchObject({ text: FALLBACK_TEXT, openings: 1, isFinished: true });
    expect(await failed).toMatchObject({ isFinished: false, error: { status: undefined } });
  }
});

test("a complete answer ends without its usage, however long the provider keeps the line busy", async () => {
  const [{ ask, calls }] = await startTrials(PATHS[0], [{ primary: [withoutUsage] }]);
  expect(await ask()).toMatchObject({ text: PRIMARY_TEXT, isFinished: true });
  expect(await calls()).toMatchObject([{ attempts: [{ cause: null, metering: "estimated" }] }]);
});

test("a probe that is streaming lets other calls back to its model, and a failure then opens the circuit again", async () => {
  const [{ ask, post, primary, fleet }] = await startTrials(PATHS[0], [
    { primary: [fails(503)], settings: { retries: 0 } },
  ]);
  for (let call = 0; call < 3; call++) await ask();
  primary.will(midway(), fails(503));
  fleet.clock.advance(15_000);
  const probe = await post();
  await ask();
  await ask();
  expect(primary.requests.length).toBe(5);
  await probe.body.cancel();
});

test("a model whose window is no larger than the one that overflowed is passed over", async () => {
  const fleet = await testFleet("sqlite", {
    chain: ["local:m", "free:m", "paid:m"],
    models: {
      local: { context_window: 8000 },
      free: { context_window: 8000 },
      paid: { context_window: 9000 },
    },
  });
  const error = { code: "context_length_exceeded", message: "Too long." };
  fleet.local.will(fails(400, error));
  fleet.paid.will(answers(), fails(400, error));
  expect((await fleet.chat()).headers.get("x-lanekeeper-model")).toBe("paid:m");
  const last = await fleet.chat();
  expect([last.status, await last.json(), fleet.free.connections]).toEqual([400, { error }, 0]);
});

describe("queues", () => {
  test("no timeout runs in the queue, order is kept, and a client that leaves gives up its place", async () => {
    const fleet = await testFleet("sqlite", {
      providers: { local: { max_concurrent: 1 } },
      moreModels: [
        { id: "local:quick", provider: "local", cost_lane: "local", timeout_s: 1, max_concurrent: 5 },
      ],
    });
    const busy = held();
    fleet.local.will(busy, answers());
    const leaving = new AbortController();
    const replies = [];
    for (const [user, model] of [
      ["a", "main"],
      ["b", "local:quick"],
      ["c", "main"],
      ["d", "main"],
      ["e", "local:quick"],
    ]) {
      replies.push(
        fleet.chat({ user, model }, { signal: user === "c" ? leaving.signal : undefined }).catch(() => ({})),
      );
      await expect.poll(async () => (await fleet.calls()).length).toBe(replies.length);
    }
    leaving.abort();
    await expect.poll(async () => (await fleet.calls())[2].outcome).toBe("abandoned");
    await new Promise((resolve) => setTimeout(resolve, 1100));
    busy.release(answers());
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 200, undefined, 200, 200]);
    expect(fleet.local.requests.map(({ json }) => json.user).join("")).toBe("abde");
    expect([fleet.local.mostOpen, fleet.paid.connections]).toEqual([1, 0]);
  });

  test.each(["models", "providers"])(
    "past the rpm in %s, a call waits for the minute to pass and does not cross",
    async (where) => {
      const fleet = await testFleet("sqlite", { [where]: { local: { rpm: 2 } } });
      await fleet.chat();
      fleet.clock.advance(30_000);
      await fleet.chat();
      fleet.clock.advance(29_000);
      expect((await fleet.chat()).headers.get("x-lanekeeper-model")).toBe("local:m");
      const [first, , third] = await fleet.calls();
      const sentAt = third.startedAt.getTime() + (await fleet.attempts())[2].offsetMs;
      expect(sentAt - first.startedAt).toBeGreaterThanOrEqual(60_000);
      expect(await fleet.crossings()).toEqual([]);
    },
  );
});
