// The gateway's p99 under a steady load while someone browses a long history, exports it, or retention prunes it.
// It takes the options of the `history` benchmark, and works on a copy of the history.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { execaNode } from "execa";
import pg from "pg";
import { applyLoad } from "./gateway/load.mjs";
import { startMock } from "./gateway/start-mock.mjs";
import { startSubject } from "./gateway/subject.mjs";
import { WORKLOADS } from "./gateway/workloads.mjs";
import { listQueries } from "./history/queries.mjs";
import { OWNER_TOKEN } from "./support/lanekeeper.mjs";
import { scratchFolder } from "./support/processes.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const text = { type: "string" };
const { values } = parseArgs({ options: { size: text, data: text, postgres: text } });
const PACE = { connections: 16, perSecond: 250, seconds: 8 };
const LANES = WORKLOADS.filter(({ id }) => id === "small" || id === "paid");
const QUERIES_A_PAGE = 6;

async function copyHistory() {
  const { postgres, data = scratchFolder() } = values;
  const options = Object.entries({ ...values, data }).map(([name, value]) => `--${name}=${value}`);
  await execaNode(`${import.meta.dirname}/history.mjs`, ["--only=seed", ...options], { stdio: "inherit" });
  const copy = scratchFolder();
  if (!postgres) {
    cpSync(data, copy, { recursive: true });
    return { data: copy };
  }
  const url = new URL(postgres);
  const [client, name] = [new pg.Client(postgres), `${url.pathname.slice(1)}_copy`];
  await client.connect();
  const drop = () => client.query(`DROP DATABASE IF EXISTS "${name}" WITH (FORCE)`);
  await drop();
  await client.query(`CREATE DATABASE "${name}" TEMPLATE "${client.database}" STRATEGY FILE_COPY`);
  url.pathname = name;
  const env = { LANEKEEPER_DATABASE_URL: url.href, LANEKEEPER_SECRET: "s".repeat(32) };
  return { env, drop: () => drop().finally(() => client.end()) };
}

const history = await copyHistory();
const mock = await startMock();
const { data, env } = history;
// On both cores: queries and pruning have threads of their own.
const server = await startSubject(mock.url, { core: undefined, data, env, flags: ["--retention-days=60"] });
const oldestCall = async () => (await server.sql('SELECT min(id) AS id FROM "Call"'))[0].id;
const untouched = await oldestCall();
const [{ id: newestSeeded }] = await server.sql('SELECT max(id) AS id FROM "Call"');
let answered = 0;

/** A page a second, each with filters that no other has had. */
async function browse(signal) {
  const queries = Object.entries(await listQueries(server));
  let asked = 0;
  const ask = () => {
    const [path, inputs] = queries[asked % queries.length];
    return server.query(path, inputs[asked++ % inputs.length]);
  };
  while (!signal.aborted) await Promise.all([sleep(1000), ...Array.from({ length: QUERIES_A_PAGE }, ask)]);
  return `${asked} queries`;
}

/** As fast as it comes, and again if it ends. */
const download = (path) => async (signal) => {
  let bytes = 0;
  while (!signal.aborted) {
    const headers = { authorization: `Bearer ${OWNER_TOKEN}` };
    const response = await fetch(`${server.url}/api/${path}`, { headers });
    assert.equal(response.status, 200);
    for await (const chunk of response.body) {
      bytes += chunk.length;
      if (signal.aborted) break;
    }
  }
  return `${figure(bytes / 2 ** 20)} MB`;
};

async function measure(title, work) {
  const stopping = new AbortController();
  const working = work(stopping.signal);
  const runs = await Promise.all(LANES.map((lane) => applyLoad(server.port, server.request(lane), PACE)));
  stopping.abort();
  for (const { count } of runs) answered += count;
  return [title, ...runs.map(({ latenciesMs }) => figure(percentile(latenciesMs, 0.99))), await working];
}

/** Its first run comes a minute after the start. */
async function watchRetention(signal) {
  const dayOf = async () => Number.parseInt((await oldestCall()).slice(0, 9), 36) / 86_400_000;
  const before = await dayOf();
  await once(signal, "abort");
  return `${figure((await dayOf()) - before)} days of calls`;
}

await measure("Warming up", browse);
const rows = [
  await measure("Nothing", () => ""),
  await measure("Browsing", browse),
  await measure("An export of crossings", download("crossings/export?range=all")),
  await measure("An export of spend", download("spend/export?by=agent&days=90")),
  await measure("A backup", download("backup")),
];
assert.equal(await oldestCall(), untouched, "Retention began too early.");
const deadline = AbortSignal.timeout(60_000);
while ((await oldestCall()) === untouched) await sleep(500, null, { signal: deadline });
const pruning = await measure("Retention", watchRetention);
await sleep(1000);
const [booked] = await server.sql(
  `SELECT count(*) AS calls FROM "Call" WHERE id > '${newestSeeded}' AND outcome = 'answered'`,
);
assert.equal(Number(booked.calls), answered);
await server.stop();
printTable(
  `p99 in ms of ${PACE.perSecond} free and ${PACE.perSecond} paid calls a second, for ${PACE.seconds} s`,
  ["Alongside", "Free", "Paid", "Done meanwhile"],
  [...rows, pruning],
);
await Promise.all([mock.stop(), history.drop?.()]);
