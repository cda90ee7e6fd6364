// Throughput of Lanekeeper, Portkey and nginx in turn, each on one core, with the load and the mock on the other.
// They take turns in short rounds, so that a change in the machine's speed falls on all of them alike.
import { parseArgs } from "node:util";
import { applyLoad } from "./gateway/load.mjs";
import { directRequest, startNginx, startPortkey } from "./gateway/peers.mjs";
import { startMock } from "./gateway/start-mock.mjs";
import { startSubject } from "./gateway/subject.mjs";
import { WORKLOADS } from "./gateway/workloads.mjs";
import { benchPostgresql } from "./support/postgresql.mjs";
import { cpuSeconds, LOAD_CORE, pinThisProcess } from "./support/processes.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    rounds: { type: "string", default: "5" },
    "no-peers": { type: "boolean" },
    postgresql: { type: "boolean" },
    "slow-disk": { type: "boolean" },
    profile: { type: "string" },
  },
});
const workloads = WORKLOADS.filter(({ id }) => !options.only || options.only.split(",").includes(id));
if (options.only && workloads.length !== options.only.split(",").length)
  throw new Error(`--only takes some of ${WORKLOADS.map(({ id }) => id)}.`);
const ROUND_S = 2;

pinThisProcess(LOAD_CORE);
const mock = await startMock();

async function load(gateway, workload, connections, seconds) {
  const cpuBefore = cpuSeconds(gateway.pid);
  const run = await applyLoad(gateway.port, gateway.request(workload), { connections, seconds });
  gateway.seen.answered += run.count;
  if (workload.id === "crossing") gateway.seen.crossed += run.count;
  const cpuUs = ((cpuSeconds(gateway.pid) - cpuBefore) * 1e6) / run.count;
  return { perSecond: run.perSecond, cpuUs, medianMs: percentile(run.latenciesMs, 0.5) };
}

/** Each gateway's median round. */
async function measure(gateways, workload, connections) {
  const rounds = gateways.map(() => []);
  for (const gateway of gateways) await load(gateway, workload, connections, 3);
  for (let round = 0; round < Number(options.rounds); round++)
    for (const [index, gateway] of gateways.entries())
      rounds[index].push(await load(gateway, workload, connections, ROUND_S));
  const median = (runs, name) => [
    name,
    percentile(
      runs.map((run) => run[name]),
      0.5,
    ),
  ];
  return rounds.map((runs) => Object.fromEntries(Object.keys(runs[0]).map((name) => median(runs, name))));
}

const nodeOptions = options.profile ? ["--cpu-prof", `--cpu-prof-dir=${options.profile}`] : [];
// strace holds back each fsync of SQLite for 5 ms, and stops the server for no other system call.
const SLOW_DISK =
  "strace -D -f -qq -o /dev/null --seccomp-bpf -e trace=fsync,fdatasync -e inject=fsync,fdatasync:delay_exit=5000";
const wrapper = options["slow-disk"] ? SLOW_DISK.split(" ") : [];
const database = options.postgresql ? await benchPostgresql() : undefined;
const peers = options["no-peers"] ? [] : [await startPortkey(mock.url), await startNginx(mock.url)];
const subject = await startSubject(mock.url, { nodeOptions, wrapper, env: database?.env });
const [direct, ...gateways] = [{ port: mock.port, pid: mock.pid, request: directRequest }, subject, ...peers]
  .filter(Boolean)
  .map((gateway) => ({ ...gateway, seen: { answered: 0, crossed: 0 } }));

// Node takes this long on one core to optimise what it runs, which would count against the first workload.
for (const gateway of gateways) await load(gateway, WORKLOADS[0], 32, 8);
const results = [];
for (const workload of workloads) results.push(await measure(gateways, workload, 32));
const [unproxied, ...alone] = await measure([direct, ...gateways], WORKLOADS[0], 1);
await subject.verifyLedger(gateways[0].seen);
for (const part of [...gateways, database, mock]) await part?.stop();

const rate = (run) => (run ? figure(run.perSecond) : "not run");
printTable(
  "Gateway: requests a second on 32 connections",
  ["Work", "Lanekeeper", "Portkey", "Times Portkey", "nginx", "Lanekeeper's CPU µs a call", "Portkey's"],
  workloads.map(({ id, title }, index) => {
    const [our, their, nginx] = results[index];
    // The mock sets a paced stream's rate, so only what it costs can be compared.
    const times =
      their &&
      (id === "paced"
        ? `${(their.cpuUs / our.cpuUs).toFixed(1)} by CPU time`
        : (our.perSecond / their.perSecond).toFixed(1));
    return [
      title,
      rate(our),
      rate(their),
      times ?? "",
      rate(nginx),
      figure(our.cpuUs),
      their ? figure(their.cpuUs) : "",
    ];
  }),
);
const added = (run) => (run ? figure(run.medianMs - unproxied.medianMs) : "not run");
printTable(
  "Gateway: ms added at the median, one connection",
  ["Lanekeeper", "Portkey", "nginx"],
  [[alone[0], alone[1], alone[2]].map(added)],
);
