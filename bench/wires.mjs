// The server's CPU time for a call on each wire, passed through and translated. The ways take turns, so that a change
// in the machine's load falls on all of them alike.
import { applyLoad } from "./gateway/load.mjs";
import { startMock } from "./gateway/start-mock.mjs";
import { verifyLedger } from "./gateway/verify-ledger.mjs";
import { BASE_WORKLOADS, WAYS } from "./gateway/wire-workloads.mjs";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { cpuSeconds, LOAD_CORE, pinThisProcess, SUBJECT_CORE } from "./support/processes.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const ROUNDS = 3;

pinThisProcess(LOAD_CORE);
const mock = await startMock();
const server = await startLanekeeper({ core: SUBJECT_CORE });
const providers = Object.fromEntries(
  ["plain", "stream"].flatMap((name) => [
    [name, { base_url: `${mock.url}/${name}` }],
    [`${name}-all`, { base_url: `${mock.url}/${name}`, wires: ["chat", "messages", "responses"] }],
  ]),
);
const models = Object.keys(providers).map((provider) => ({
  id: `${provider}:m`,
  provider,
  cost_lane: "free",
}));
await server.mutate("registry.applyImport", { text: JSON.stringify({ version: 1, providers, models }) });
await server.mutate("projects.set", { name: "bench", ceiling: "free" });
const { key } = await server.mutate("keys.create", { project: "bench", agent: "load" });
await server.useOnce();

let answered = 0;
async function cpuUs({ targets, body }, { path, convert, suffix }) {
  const text = JSON.stringify({ model: `${targets[0]}${suffix}:m`, ...convert(body) });
  const request = { path, headers: { authorization: `Bearer ${key}` }, body: text };
  const before = cpuSeconds(server.pid);
  const { count } = await applyLoad(server.port, request, { connections: 32, seconds: 1 });
  answered += count;
  return ((cpuSeconds(server.pid) - before) * 1e6) / count;
}

const rows = [];
for (const workload of BASE_WORKLOADS) {
  const samples = WAYS.map(() => []);
  for (const way of WAYS) await cpuUs(workload, way);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, way] of WAYS.entries()) samples[index].push(await cpuUs(workload, way));
  rows.push([workload.title, ...samples.map((runs) => figure(percentile(runs, 0.5)))]);
}
await verifyLedger(server, { answered, crossed: 0 });
await server.stop();
await mock.stop();
printTable("Wires: the server's CPU µs a call", ["Work", ...WAYS.map(({ title }) => title)], rows);
