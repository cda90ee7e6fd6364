import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { OWNER_TOKEN } from "../support/lanekeeper.mjs";
import { BEHAVIOURS } from "./provider.mjs";

const AGENTS = 50;
const PAGE_QUERIES = [
  "overview.fleet",
  "overview.traffic",
  "calls.list",
  "crossings.incidents",
  "tasks.list",
  "spend.report",
];
const headersOf = (key, more) => ({
  authorization: `Bearer ${key}`,
  "content-type": "application/json",
  ...more,
});

/** The path and body of a call: on each wire in turn, and now and then 200 KB. */
function callOf(turn, model, stream) {
  const content = "word ".repeat(turn % 10 ? 200 : 40_000);
  const messages = [{ role: "user", content }];
  const [path, body] = [
    ["/v1/chat/completions", { messages }],
    ["/v1/messages", { messages, max_tokens: 100 }],
    ["/v1/responses", { input: content }],
  ][turn % 3];
  return [path, { ...body, model, stream }];
}

export async function prepareFleet(server, base_url) {
  const model = (provider, name, more) => ({
    id: `${provider}:${name}`,
    cost_lane: provider,
    max_output_tokens: 100,
    ...more,
  });
  const registry = {
    providers: { local: { base_url }, paid: { base_url } },
    models: [
      ...Object.keys(BEHAVIOURS).map((name) => model("local", name, { max_concurrent: 4 })),
      ...["answers", "endless"].map((name) => model("paid", name, { price_in: 1, price_out: 2 })),
    ],
    chains: { crossing: { models: ["local:fails", "paid:answers"], retries: 0 } },
  };
  await server.mutate("registry.applyImport", { text: JSON.stringify(registry) });
  await server.mutate("projects.set", {
    name: "soak",
    ceiling: "paid",
    budget: { limitUsd: "1000000", per: "day" },
  });
  const { key } = await server.mutate("keys.create", { project: "soak" });
  return { url: server.url, key };
}

/** A request on a connection of its own, so that leaving it closes that. */
function open(url, method, headers) {
  return request(url, { method, headers, agent: false }).on("error", () => {});
}

export async function openDashboard(url) {
  const asked = open(`${url}/api/trpc/live.changes`, "GET", headersOf(OWNER_TOKEN)).end();
  const [response] = await once(asked, "response");
  assert.equal(response.statusCode, 200);
  const dashboard = { bytes: 0, close: () => asked.destroy() };
  response.on("data", ({ length }) => (dashboard.bytes += length));
  return dashboard;
}

/** Each kind of user, as `[how many, their pause in ms, one action]`. */
function usersOf({ url, key }, pool, tally) {
  const asAgent = (turn) => headersOf(key, { "x-lanekeeper-agent": `agent-${turn % AGENTS}` });
  const asOwner = headersOf(OWNER_TOKEN);

  async function send(headers, path, body, status = 200) {
    const reply = await pool.request({
      method: body ? "POST" : "GET",
      path,
      headers,
      body: JSON.stringify(body),
    });
    const text = await reply.body.text();
    assert.equal(reply.statusCode, status, `${path} answered ${reply.statusCode}: ${text.slice(0, 300)}`);
    return text;
  }
  const ask = async (...request) => JSON.parse(await send(...request));
  const calls = (model, stream, status) => (turn) =>
    send(asAgent(turn), ...callOf(turn, model, stream), status);
  const leaves = (model, begin) => async (turn) => {
    const [path, body] = callOf(turn, model, true);
    const asked = open(url + path, "POST", asAgent(turn));
    await begin(asked, JSON.stringify(body));
    await sleep(10 + (turn % 100));
    asked.destroy();
    tally.aborted++;
  };
  const midAnswer = async (asked, body) =>
    assert.equal((await once(asked.end(body), "response"))[0].statusCode, 200);

  async function works(turn) {
    await send(asOwner, "/api/trpc/tasks.add", { project: "soak", title: "Write" });
    const { leaseToken } = await ask(asAgent(turn), "/hub/v1/claim", {});
    await send(headersOf(leaseToken), ...callOf(turn, "local:answers", true));
    await send(asAgent(turn), "/hub/v1/finish", { leaseToken, outcome: "completed" });
  }
  async function runs(turn) {
    const run = await ask(asAgent(turn), "/hub/v1/runs", { program: "sh" });
    const mcp = headersOf(run.key, { accept: "application/json, text/event-stream" });
    await send(mcp, "/mcp", { jsonrpc: "2.0", id: 1, method: "tools/list" });
    await send(headersOf(run.key), ...callOf(turn, "paid:answers", false));
    await send(headersOf(run.controlToken), "/hub/v1/runs/finish", {});
  }
  async function looks() {
    const dashboard = await openDashboard(url);
    for (const path of ["/", "/metrics", ...PAGE_QUERIES.map((name) => `/api/trpc/${name}?input=%7B%7D`)])
      await send(asOwner, path);
    dashboard.close();
  }

  return [
    [6, 50, calls("local:answers", false)],
    [6, 50, calls("paid:answers", true)],
    [2, 50, calls("crossing", true)],
    [2, 50, calls("local:breaks", true)],
    [1, 50, calls("unknown", false, 400)],
    [4, 0, leaves("local:endless", midAnswer)],
    [4, 0, leaves("paid:endless", midAnswer)],
    // More than the model takes at once, so some leave from its queue.
    [6, 50, leaves("local:hangs", (asked, body) => asked.end(body))],
    [1, 0, leaves("local:answers", (asked, body) => asked.write(body.slice(0, -1)))],
    [1, 100, works],
    [1, 500, runs],
    [2, 1000, looks],
    [1, 50, async () => (await openDashboard(url)).close()],
  ];
}

/** Returns once every action has ended and its connection is closed. Any unexpected answer rejects. */
export async function runTraffic(fleet, forMs, tally) {
  const pool = new Pool(fleet.url);
  const endMs = Date.now() + forMs;
  async function keepOn(pauseMs, act) {
    for (; Date.now() < endMs; await sleep(pauseMs)) await act(tally.actions++);
  }
  await Promise.all(
    usersOf(fleet, pool, tally).flatMap(([count, ...user]) =>
      Array.from({ length: count }, () => keepOn(...user)),
    ),
  );
  await pool.close();
}
