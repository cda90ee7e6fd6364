import { expect, test } from "vitest";
import { SYSTEM } from "@/server/access/actor";
import { runCli } from "@/tests/support/cli";
import { mockProvider } from "@/tests/support/fleet";
import { lists, listsLikeOllama, routed } from "@/tests/support/listings";
import { fails, hangs } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";
import { discover } from "./discover";
import { discoverDue } from "./discover-due";

const KEY = "sk-for-a-mock-0123";
const NEVER = new AbortController().signal;

async function connected(dialect, name, ...behaviours) {
  const [server, mock] = [await testServer(dialect), await mockProvider(...behaviours)];
  const { registry } = server.api;
  await registry.edit.mutate({ providers: [{ id: name, set: { baseUrl: mock.url, apiKey: KEY } }] });
  const byName = (rows) => Object.fromEntries(rows.map((row) => [row.id.slice(name.length + 1), row]));
  return {
    server,
    mock,
    registry,
    ask: () => registry.discover.mutate({ provider: name }),
    models: async () => byName((await registry.list.query()).models),
    suggestions: async () => byName(await registry.suggestions.query()),
    set: (model, set) => registry.edit.mutate({ models: [{ id: `${name}:${model}`, set }] }),
  };
}

onBothDatabases("discovery", (dialect) => {
  test("adds models uncurated and unpriced, and only suggests; 0/0 and -1 are no price", async () => {
    const overrides = [{ min_prompt_tokens: 32_000, prompt: "0.000001", completion: "0.000002" }];
    const data = [
      routed("a/big", "0.00000014", "2.8e-7", { input_cache_read: "0.0000000028", overrides }),
      routed("a/big:free", "0"),
      routed("a/music", "0"),
      routed("openai/gpt-4o", "-1"),
      { id: "has a space" },
    ];
    const { ask, models, suggestions, server } = await connected(dialect, "openrouter", lists({ data }));
    expect(await ask()).toMatchObject({ problem: null, listed: 4, skipped: 1 });
    const unknown = { lane: null, effectiveLane: "paid", priceIn: null, priceOut: null };
    expect(Object.values(await models())).toMatchObject([unknown, unknown, unknown, unknown]);

    const suggested = await suggestions();
    expect(suggested["a/big"].set).toMatchObject({
      lane: "paid",
      priceIn: "0.14",
      priceOut: "0.28",
      priceCacheRead: "0.0028",
      priceLongOut: "2.00",
      longContextTokens: 32_000,
      maxOutputTokens: 4096,
    });
    expect(suggested["a/big:free"].set.lane).toBe("free");
    for (const name of ["a/music", "openai/gpt-4o"]) {
      expect(suggested[name].set.lane).toBe("paid");
      expect(suggested[name].set).not.toHaveProperty("priceIn");
    }

    await runCli(server, ["model", "confirm", "--lane", "paid"]);
    expect(await models()).toMatchObject({
      "a/big": { lane: "paid", priceIn: "0.14" },
      "a/big:free": { lane: null },
    });
    expect(Object.keys(await suggestions())).toEqual(["a/big:free"]);
    expect((await ask()).changes).toEqual([]);
  });

  test("quarantines what vanishes and restores it, but overrules no person", async () => {
    const all = lists({
      data: ["stays", "goes", "barred", "kept", "late", "c-20250101"].map((id) => ({ id })),
    });
    const { ask, mock, models, set, registry } = await connected(dialect, "box", all);
    const statuses = async () => Object.values(await models()).map(({ id, status }) => `${id} ${status}`);
    await ask();
    await set("c", {});
    await set("barred", { status: "quarantined" });
    mock.will(lists({ data: [{ id: "stays" }, { id: "c-20250101" }] }));
    await ask();
    await set("kept", { status: "active" });
    await set("late", { status: "quarantined" });
    await ask();
    const quarantined = async () =>
      (await statuses()).filter((line) => line.endsWith("quarantined")).map((line) => line.split(" ")[0]);
    expect(await quarantined()).toEqual(["box:barred", "box:goes", "box:late"]);
    expect((await registry.applyImport.mutate(await registry.export.query())).changes).toEqual([]);
    mock.will(all);
    await ask();
    expect(await quarantined()).toEqual(["box:barred", "box:late"]);
  });

  test("a listed price suspends a free lane, which neither its going nor a new address lifts", async () => {
    const free = lists({ data: [routed("m", "0")] });
    const { ask, mock, models, set, registry, suggestions } = await connected(dialect, "box", free);
    await set("m", { lane: "free" });
    await ask();
    expect((await models()).m.effectiveLane).toBe("free");
    mock.will(lists({ data: [routed("m", "0", "0.0000001")] }), free);
    await ask();
    expect((await suggestions()).m.set).toMatchObject({ lane: "paid", priceIn: "0.00", priceOut: "0.10" });
    await ask();
    await registry.edit.mutate({
      providers: [{ id: "box", set: { baseUrl: `${mock.url}/2` } }],
      reconfirm: true,
    });
    expect((await models()).m).toMatchObject({
      lane: "free",
      effectiveLane: "paid",
      laneReason: "listed_price",
    });
  });

  test("the schedule is off until it is set, and then runs once a period", async () => {
    const { server, mock, models } = await connected(dialect, "box", lists({ data: [{ id: "m" }] }));
    const tick = () => Promise.all([discoverDue(server.core, NEVER), discoverDue(server.core, NEVER)]);
    await tick();
    expect(mock.connections).toBe(0);
    await runCli(server, ["discover", "box", "--every", "6h"]);
    await tick();
    server.clock.advance(5 * 3_600_000);
    await tick();
    expect(mock.requests).toHaveLength(1);
    expect(await models()).toHaveProperty("m");
    server.clock.advance(3_600_000);
    await tick();
    expect(mock.requests).toHaveLength(2);
  });
});

onPostgresql("discovery on two replicas", () => {
  test("asks a provider once", async () => {
    const { server, mock, registry } = await connected("postgresql", "box", lists({ data: [{ id: "m" }] }));
    const other = await testServer("postgresql", { storage: server.storage });
    await registry.edit.mutate({ providers: [{ id: "box", set: { discoverEveryH: 1 } }] });
    await Promise.all([server, other, server, other].map(({ core }) => discoverDue(core, NEVER)));
    expect(mock.requests).toHaveLength(1);
  });
});

test.each(["ollama", "rack"])("a model that Ollama, named %s, relays is never local", async (name) => {
  const listing = listsLikeOllama(
    { name: "small:latest" },
    { name: "huge:latest", remote_host: "https://cloud.example" },
  );
  const { ask, models, set, suggestions } = await connected("sqlite", name, listing);
  await set("huge", { lane: "local" });
  await set("small", { priceIn: 1 });
  await ask();
  expect(await suggestions()).toMatchObject({
    small: { set: { lane: "paid" } },
    "small:latest": { set: { lane: "local" } },
    "huge:latest": { set: { lane: "paid" } },
  });
  await set("huge:latest", { lane: "local" });
  const relayed = { effectiveLane: "paid", laneReason: "cloud_relay", status: "active" };
  expect(await models()).toMatchObject({
    huge: relayed,
    "huge:latest": relayed,
    "small:latest": { lane: null },
  });
});

test("follows each kind of paging with the credential, and says when the catalogue's name is only near", async () => {
  const page = (id, more) => lists({ data: [{ id, type: "model", max_tokens: 64_000 }], has_more: more });
  const { ask, mock, set, suggestions } = await connected(
    "sqlite",
    "anthropic",
    page("claude-sonnet-4-5", true),
    lists({ data: [{ id: "b" }], has_more: true }),
    lists({ data: [{ id: "c" }], links: { next: "/v1/models?offset=3" } }),
    page("claude-sonnet-4-5-invented", false),
  );
  await set("claude-sonnet-4-5", { lane: "paid", contextWindow: 1000 });
  expect((await ask()).listed).toBe(4);
  expect(mock.requests.map(({ path }) => path.replace("/v1/models", ""))).toEqual([
    "",
    "?after_id=claude-sonnet-4-5",
    "?after_id=claude-sonnet-4-5&after=b",
    "?offset=3",
  ]);
  expect(mock.requests[3].headers).toMatchObject({ "x-api-key": KEY, authorization: `Bearer ${KEY}` });
  const suggested = await suggestions();
  expect(suggested["claude-sonnet-4-5"].set).toMatchObject({
    priceIn: "3.00",
    priceLongIn: "6.00",
    maxOutputTokens: 64_000,
  });
  expect(suggested["claude-sonnet-4-5"].set).not.toHaveProperty("contextWindow");
  expect(suggested["claude-sonnet-4-5-invented"].reason).toContain("claude-sonnet-4-5, a near name");
});

test("a listing that is empty, broken or endless changes nothing, says why and repeats no credential", async () => {
  const { ask, mock, models, server, registry } = await connected(
    "sqlite",
    "box",
    lists({ data: [{ id: "m" }] }),
  );
  const elsewhere = await mockProvider();
  await ask();
  const before = await models();
  const first = lists({ data: [{ id: "new" }], has_more: true });
  const cases = [
    ["lists no models", lists({ data: [] })],
    ["401: check its credential", fails(401, { message: `Bad key ${KEY}` })],
    ["answered 500", first, fails(500)],
    ["a redirect", fails(302, {}, { location: `${elsewhere.url}/models` })],
    ["another address", lists({ data: [{ id: "new" }], links: { next: `${elsewhere.url}/models` } })],
    ["not JSON", (response) => response.end(`<p>${KEY}`)],
    ["not a list of models", lists({ error: KEY })],
    ["past 200 pages", first],
    ["larger than 16 MB", (response) => response.end(" ".repeat(17 * 2 ** 20))],
    ["connection broke", (response) => response.destroy()],
  ];
  for (const [why, ...behaviours] of cases) {
    mock.will(...behaviours);
    const result = await ask();
    expect(result.problem).toContain(why);
    expect(JSON.stringify([result, server.logs, await registry.listings.query()])).not.toContain(KEY);
  }
  const { exitCode, stdout } = await runCli(server, ["discover", "box"]);
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("Nothing was changed for box")]);

  mock.will(hangs());
  expect((await discover(server.core, SYSTEM, "box", AbortSignal.timeout(200))).problem).toContain("stopped");
  expect(await models()).toEqual(before);
  expect(elsewhere.connections).toBe(0);
});
