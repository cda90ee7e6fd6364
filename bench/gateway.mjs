// Throughput of Lanekeeper, Portkey and nginx in turn, each on one core, with the load and the mock on the other.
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
    seconds: { type: "string", default: "5" },
    "no-peers": { type: "boolean" },
    postgresql: { type: "boolean" },
    "slow-disk": { type: "boolean" },
    profile: { type: "string" },
  },
});
const workloads = WORKLOADS.filter(({ id }) => !options.only || options.only.split(",").includes(id));
if (options.only && workloads.length !== options.only.split(",").length)
  throw new Error(`--only takes some of ${WORKLOADS.map(({ id }) => id)}.`);
const seconds = Number(options.seconds);

pinThisProcess(LOAD_CORE);
const mock = await startMock();

async function measure(gateway, workload, connections) {
  const request = gateway.request(workload);
  const warmUp = await applyLoad(gateway.port, request, { connections, seconds: 3 });
  const cpuBefore = cpuSeconds(gateway.pid);
  const run = await applyLoad(gateway.port, request, { connections, seconds });
  const cpuUs = ((cpuSeconds(gateway.pid) - cpuBefore) * 1e6) / run.count;
  return { ...run, cpuUs, answered: warmUp.count + run.count };
}

async function measureAll(gateway) {
  if (!gateway) return undefined;
  // Node takes this long on one core to optimise what it runs, which would count against the first workload.
  const first = await applyLoad(gateway.port, gateway.request(WORKLOADS[0]), { connections: 32, seconds: 8 });
  const runs = [];
  for (const workload of workloads) runs.push(await measure(gateway, workload, 32));
  const alone = await measure(gateway, WORKLOADS[0], 1);
  await gateway.verifyLedger?.({
    answered: runs.reduce((sum, run) => sum + run.answered, first.count + alone.answered),
    crossed: runs[workloads.findIndex(({ id }) => id === "crossing")]?.answered ?? 0,
  });
  await gateway.stop();
  return { runs, medianMs: percentile(alone.latenciesMs, 0.5) };
}

const nodeOptions = options.profile ? ["--cpu-prof", `--cpu-prof-dir=${options.profile}`] : [];
// strace holds back each fsync of SQLite for 5 ms, and stops the server for no other system call.
const SLOW_DISK =
  "strace -D -f -qq -o /dev/null --seccomp-bpf -e trace=fsync,fdatasync -e inject=fsync,fdatasync:delay_exit=5000";
const wrapper = options["slow-disk"] ? SLOW_DISK.split(" ") : [];
const database = options.postgresql ? await benchPostgresql() : undefined;
const ours = await measureAll(await startSubject(mock.url, { nodeOptions, wrapper, env: database?.env }));
await database?.stop();
const portkey = options["no-peers"] ? undefined : await measureAll(await startPortkey(mock.url));
const nginx = options["no-peers"] ? undefined : await measureAll(await startNginx(mock.url));
const direct = await measure({ port: mock.port, pid: mock.pid, request: directRequest }, WORKLOADS[0], 1);
await mock.stop();

const rate = (peer, index) => (peer ? figure(peer.runs[index].perSecond) : "not run");
printTable(
  "Gateway: requests a second on 32 connections",
  ["Work", "Lanekeeper", "Portkey", "Times Portkey", "nginx", "Lanekeeper's CPU µs a call", "Portkey's"],
  workloads.map(({ id, title }, index) => {
    const [our, their] = [ours.runs[index], portkey?.runs[index]];
    // The mock sets a paced stream's rate, so only what it costs can be compared.
    const times =
      their &&
      (id === "paced"
        ? `${(their.cpuUs / our.cpuUs).toFixed(1)} by CPU time`
        : (our.perSecond / their.perSecond).toFixed(1));
    return [
      title,
      rate(ours, index),
      rate(portkey, index),
      times ?? "",
      rate(nginx, index),
      figure(our.cpuUs),
      their ? figure(their.cpuUs) : "",
    ];
  }),
);
const added = (peer) => (peer ? figure(peer.medianMs - percentile(direct.latenciesMs, 0.5)) : "not run");
printTable(
  "Gateway: ms added at the median, one connection",
  ["Lanekeeper", "Portkey", "nginx"],
  [[ours, portkey, nginx].map(added)],
);
