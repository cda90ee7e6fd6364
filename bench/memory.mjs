// Whether memory returns to its level after rounds of large calls, some of which are read slowly.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { residentMb, scratchFolder } from "./support/processes.mjs";
import { printTable } from "./support/report.mjs";

const CALLS = 2000;
const AT_ONCE = 50;
const SLOW_EVERY = 100;

const event = (content, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }] })}\n\n`;
const PIECE = event("x".repeat(10_000));

// A slow reader's answer is 40 MB, far more than the sockets between them hold.
let stalledAnswers = 0;
const provider = createServer(async (incoming, response) => {
  const isLong = (await buffer(incoming)).includes('"user":"slow"');
  let longestWaitMs = 0;
  for (let piece = 0; piece < (isLong ? 4000 : 2); piece++) {
    const startMs = performance.now();
    if (!response.write(PIECE)) await once(response, "drain");
    longestWaitMs = Math.max(longestWaitMs, performance.now() - startMs);
  }
  if (isLong && longestWaitMs > 500) stalledAnswers++;
  response.end(`${event("", "stop")}data: [DONE]\n\n`);
});
await once(provider.listen(0, "127.0.0.1"), "listening");

const LIVE_MEMORY_FILE = join(scratchFolder(), "live-mb");
const server = await startLanekeeper({
  env: { LIVE_MEMORY_FILE },
  nodeOptions: ["--expose-gc", "--require", "./bench/support/report-live-memory.cjs"],
});
const registry = {
  version: 1,
  providers: { mock: { base_url: `http://127.0.0.1:${provider.address().port}` } },
  models: [{ id: "mock:m", provider: "mock", cost_lane: "local" }],
};
await server.mutate("registry.applyImport", { text: JSON.stringify(registry) });
await server.mutate("projects.set", { name: "bench", ceiling: "local" });
const { key } = await server.mutate("keys.create", { project: "bench" });
await server.useOnce();

async function call(user) {
  const messages = [{ role: "user", content: "word ".repeat(60_000) }];
  const { body } = await request(`${server.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ model: "mock:m", stream: true, user, messages }),
  });
  if (user === "slow") await sleep(5000);
  let tail = "";
  for await (const chunk of body) tail = (tail + chunk.subarray(-20)).slice(-20);
  assert.match(tail, /\[DONE\]/);
}

/** Live and resident MB. Resident memory alone would show only how lazy the collector is. */
async function afterCollection() {
  rmSync(LIVE_MEMORY_FILE, { force: true });
  process.kill(server.pid, "SIGUSR2");
  await sleep(5000);
  return [readFileSync(LIVE_MEMORY_FILE, "utf8"), residentMb(server.pid)];
}

const rows = [["Before", "", ...(await afterCollection()), ""]];
for (const round of [1, 2, 3]) {
  let [started, peakMb] = [0, 0];
  stalledAnswers = 0;
  const watch = setInterval(() => (peakMb = Math.max(peakMb, residentMb(server.pid))), 100);
  const client = async () => {
    while (started < CALLS) await call(++started % SLOW_EVERY === 0 ? "slow" : "quick");
  };
  await Promise.all(Array.from({ length: AT_ONCE }, client));
  clearInterval(watch);
  rows.push([round, peakMb, ...(await afterCollection()), `${stalledAnswers} of ${CALLS / SLOW_EVERY}`]);
}
await server.stop();
provider.close().closeAllConnections();
printTable(
  `Rounds of ${CALLS} streamed calls of 300 KB, ${AT_ONCE} at a time`,
  [
    "Round",
    "Peak resident, MB",
    "Live after a collection, MB",
    "Resident then, MB",
    "Slow readers that made the provider wait",
  ],
  rows,
);
