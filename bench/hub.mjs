// The hub on both databases, over HTTP, beside graphile-worker straight against the same PostgreSQL.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Pool } from "undici";
import { installPeer } from "./support/install-peer.mjs";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { benchPostgresql } from "./support/postgresql.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const { values: options } = parseArgs({ options: { agents: { type: "string", default: "10000" } } });
const AGENTS = Number(options.agents);
const HEARTBEAT_MS = 5000;
const WORKERS = 24;
const CYCLE_MS = 5000;
const BACKLOG = 100_000;

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));

async function openHub(env) {
  const server = await startLanekeeper({ env });
  await server.mutate("projects.set", { name: "bench", ceiling: "free" });
  const { key } = await server.mutate("keys.create", { project: "bench" });
  const first = await server.mutate("tasks.add", { project: "bench", title: "Measure" });
  await server.useOnce();
  const pool = new Pool(server.url, { connections: 256 });
  let added = 0;
  return {
    server,
    close: () => pool.close().then(server.stop),
    async post(route, agent, body = {}) {
      const headers = {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        "x-lanekeeper-agent": `agent-${agent}`,
      };
      const reply = await pool.request({
        method: "POST",
        path: `/hub/v1/${route}`,
        headers,
        body: JSON.stringify(body),
      });
      const json = await reply.body.json();
      assert.equal(reply.statusCode, 200, json.error?.message);
      return json;
    },
    /** Copies of the first task, straight into the table. */
    async enqueue(count) {
      const copied = 'project, title, queue, "createdAt", "createdBy", "updatedAt"';
      await server.sql(`WITH RECURSIVE n(i) AS (SELECT ${added + 1} UNION ALL SELECT i + 1 FROM n WHERE i < ${(added += count)})
        INSERT INTO "Task" (id, state, "isReady", ${copied})
        SELECT 't' || (1000000 + i), 'queued', true, ${copied} FROM n, "Task" WHERE id = '${first.id}'`);
    },
  };
}

async function claim(hub, agent) {
  const { outcome, leaseToken } = await hub.post("claim", agent);
  assert.equal(outcome, "claimed");
  return leaseToken;
}

const finish = (hub, agent, leaseToken) => hub.post("finish", agent, { leaseToken, outcome: "completed" });

async function medianClaimMs(hub) {
  const timesMs = [];
  for (let round = 0; round < 100; round++) {
    const startMs = performance.now();
    const leaseToken = await claim(hub, 0);
    timesMs.push(performance.now() - startMs);
    await finish(hub, 0, leaseToken);
  }
  return percentile(timesMs, 0.5);
}

async function cyclesPerSecond(hub) {
  const completed = async () =>
    Number((await hub.server.sql(`SELECT count(*) AS n FROM "Task" WHERE state = 'completed'`))[0].n);
  const before = await completed();
  const startMs = performance.now();
  let cycles = 0;
  await times(WORKERS, async (agent) => {
    for (; performance.now() < startMs + CYCLE_MS; cycles++)
      await finish(hub, agent, await claim(hub, agent));
  });
  const rate = (cycles * 1000) / (performance.now() - startMs);
  assert.equal((await completed()) - before, cycles);
  return rate;
}

/** Every agent holds a lease. Heartbeats go out on schedule, however slow the replies, and are timed from when they were due. */
async function heartbeatP99Ms(hub) {
  const tokens = await times(AGENTS, (agent) => claim(hub, agent));
  const replies = [];
  const startMs = performance.now();
  for (let beat = 0; beat < AGENTS * 3; beat++) {
    const dueMs = startMs + (beat * HEARTBEAT_MS) / AGENTS;
    if (dueMs > performance.now()) await sleep(dueMs - performance.now());
    const agent = beat % AGENTS;
    replies.push(
      hub.post("heartbeat", agent, { leaseToken: tokens[agent] }).then(() => performance.now() - dueMs),
    );
  }
  // The first round is each lease's first use.
  return percentile((await Promise.all(replies)).slice(AGENTS), 0.99);
}

async function measure(name, env) {
  const hub = await openHub(env);
  await hub.enqueue(250);
  await medianClaimMs(hub);
  const fewMs = await medianClaimMs(hub);
  await hub.enqueue(BACKLOG);
  const row = [fewMs, await medianClaimMs(hub), await cyclesPerSecond(hub), await heartbeatP99Ms(hub)];
  await hub.close();
  return [name, ...row.map(figure)];
}

async function graphileCyclesPerSecond(connectionString) {
  const modules = await installPeer("graphile-worker", ["graphile-worker@0.17.3"]);
  const { Logger, makeWorkerUtils, run } = createRequire(`${modules}/`)("graphile-worker");
  const settings = { connectionString, logger: new Logger(() => () => {}), maxPoolSize: WORKERS + 1 };
  const utilities = await makeWorkerUtils(settings);
  await utilities.addJobs(Array(BACKLOG).fill({ identifier: "nothing", payload: {} }));
  await utilities.release();
  let cycles = 0;
  const runner = await run({
    ...settings,
    concurrency: WORKERS,
    noHandleSignals: true,
    taskList: { nothing: () => void cycles++ },
  });
  await sleep(CYCLE_MS);
  const rate = (cycles * 1000) / CYCLE_MS;
  await runner.stop();
  // It does not wait for its last completions, which would fail if the database stopped first.
  await sleep(1000);
  return rate;
}

const rows = [await measure("Lanekeeper, SQLite")];
const database = await benchPostgresql();
try {
  rows.push(await measure("Lanekeeper, PostgreSQL", database.env));
  rows.push(["graphile-worker, PostgreSQL", "", "", figure(await graphileCyclesPerSecond(database.url)), ""]);
} finally {
  await database.stop();
}
printTable(
  "Hub",
  [
    "",
    "Claim, 100 queued, ms",
    "Claim, 100,000 queued, ms",
    `Cycles a second, ${WORKERS} workers`,
    `Heartbeat p99, ${figure(AGENTS)} agents, ms`,
  ],
  rows,
);
