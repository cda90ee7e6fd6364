// Mixed traffic with aborted streams and open dashboards. It fails unless the server's memory and sockets end level.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startProvider } from "./soak/provider.mjs";
import { openDashboard, prepareFleet, runTraffic } from "./soak/traffic.mjs";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { residentMb, scratchFolder } from "./support/processes.mjs";
import { figure, printTable } from "./support/report.mjs";

const { values } = parseArgs({ options: { minutes: { type: "string", default: "20" } } });
const MINUTES = Number(values.minutes);
assert.ok(MINUTES > 0, "--minutes takes a number above 0.");
const ROUNDS = 10;
/** Until their end, code is still being compiled and caches are filling. */
const WARMING_ROUNDS = 3;
const DASHBOARDS = 20;
/** How much each may grow afterwards. Resident memory also holds what the allocator keeps for later. */
const LEEWAY = { liveMb: 8, residentMb: 100, sockets: 0, otherFiles: 2 };

const LIVE_MEMORY_FILE = join(scratchFolder(), "live-mb");
const provider = await startProvider();
const server = await startLanekeeper({
  env: { LIVE_MEMORY_FILE },
  nodeOptions: ["--expose-gc", "--require", "./bench/support/report-live-memory.cjs"],
});
const fleet = await prepareFleet(server, provider.url);
const dashboards = await Promise.all(Array.from({ length: DASHBOARDS }, () => openDashboard(server.url)));

function openFiles() {
  const folder = `/proc/${server.pid}/fd`;
  const targets = readdirSync(folder).flatMap((name) => {
    try {
      return readlinkSync(join(folder, name));
    } catch {
      return [];
    }
  });
  const sockets = targets.filter((target) => target.startsWith("socket:")).length;
  return { sockets, otherFiles: targets.length - sockets };
}

async function until(isMet, failure) {
  for (const deadline = Date.now() + 30_000; !isMet(); await sleep(50))
    assert.ok(Date.now() < deadline, failure);
}

/** With only the dashboards open, so that one round can be compared with another. */
async function measureAtRest() {
  await until(() => provider.answering() === 0, "A provider's stream has outlived its client.");
  // The server replaces a connection that it has aborted, a moment later.
  await sleep(1000);
  provider.closeConnections();
  await sleep(1000);
  rmSync(LIVE_MEMORY_FILE, { force: true });
  process.kill(server.pid, "SIGUSR2");
  const liveMb = () => existsSync(LIVE_MEMORY_FILE) && Number(readFileSync(LIVE_MEMORY_FILE, "utf8"));
  await until(liveMb, "The server does not report its memory.");
  return { liveMb: liveMb(), residentMb: residentMb(server.pid), ...openFiles() };
}

printTable(
  `${MINUTES} minutes of mixed traffic with ${DASHBOARDS} dashboards open, measured in ${ROUNDS} pauses`,
  ["Minute", "Actions", "Of them aborted", "Live, MB", "Resident, MB", "Sockets", "Other files"],
  [],
);
const rests = [];
const tally = { actions: 0, aborted: 0 };
for (let round = 1; round <= ROUNDS; round++) {
  await runTraffic(fleet, (MINUTES * 60_000) / ROUNDS, tally);
  rests.push(await measureAtRest());
  const cells = [figure((MINUTES * round) / ROUNDS), ...Object.values(tally), ...Object.values(rests.at(-1))];
  console.log(`| ${cells.join(" | ")} |`);
}

const heard = dashboards.map(({ bytes }) => bytes);
await server.mutate("projects.set", { name: "afterwards", ceiling: "local" });
await until(
  () => dashboards.every(({ bytes }, at) => bytes > heard[at]),
  "A dashboard no longer hears of changes.",
);
const [{ running }] = await server.sql(`SELECT count(*) AS running FROM "Call" WHERE outcome = 'running'`);
for (const { close } of dashboards) close();
await server.stop();

assert.equal(running, 0, "Calls are still on record as running.");
const [warm, last] = [rests[WARMING_ROUNDS - 1], rests.at(-1)];
for (const [name, leeway] of Object.entries(LEEWAY))
  assert.ok(
    last[name] <= warm[name] + leeway,
    `Not level: ${name} grew from ${warm[name]} to ${last[name]}.`,
  );
console.log("\nMemory and sockets are level.");
