// Many slow streams at once, each opened by a 200 KB request: the server's memory, and how soon a hold cuts a fifth of them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { encodeRequest } from "./gateway/load.mjs";
import { startMock } from "./gateway/start-mock.mjs";
import { startSubject } from "./gateway/subject.mjs";
import { WAYS } from "./gateway/wire-workloads.mjs";
import { WORKLOADS } from "./gateway/workloads.mjs";
import { LOAD_CORE, peakResidentMb, pinThisProcess, residentMb } from "./support/processes.mjs";
import { figure, printTable } from "./support/report.mjs";

const { values } = parseArgs({ options: { streams: { type: "string", default: "5000" } } });
const STREAMS = Number(values.streams);
const HELD = STREAMS / 5;
const OPENING_AT_ONCE = 32;
const { body } = WORKLOADS.find(({ id }) => id === "large");

pinThisProcess(LOAD_CORE);
const mock = await startMock();
const server = await startSubject(mock.url);

/** Resolves once content has come. */
async function openStream(bytes) {
  const socket = connect({ port: server.port, host: "127.0.0.1" }).setEncoding("latin1");
  const stream = { socket, reads: 0, cutAtMs: undefined };
  socket.write(bytes);
  const [first] = await once(socket, "data");
  assert.match(first, /^HTTP\/1.1 200/);
  socket.on("data", (text) => {
    stream.reads++;
    if (text.includes("placed a hold")) stream.cutAtMs ??= performance.now();
  });
  return stream;
}

/** Passed through and translated in turn, on each of the three wires. */
async function openStreams(project, count) {
  const requests = WAYS.filter(({ suffix }) => !suffix).map(({ path, convert }) => {
    const text = JSON.stringify({ model: "slow:free", ...convert(body), stream: true });
    return encodeRequest({ ...server.request({ id: project }), path, body: text }, server.port);
  });
  const streams = [];
  let opened = 0;
  const keepOpening = async () => {
    while (opened < count) streams.push(await openStream(requests[opened++ % requests.length]));
  };
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, keepOpening));
  return streams;
}

/** From asking for the hold until the last stream has its error, in ms. */
async function timeHold(streams) {
  const startMs = performance.now();
  const { id } = await server.mutate("holds.place", {
    scope: "project",
    project: "large",
    reason: "A benchmark",
  });
  await sleep(2000);
  const cutMs = Math.max(...streams.map(({ cutAtMs }) => cutAtMs)) - startMs;
  assert.ok(cutMs > 0, "A held stream was not cut.");
  for (const { socket } of streams) socket.destroy();
  await server.mutate("holds.release", { id });
  return figure(cutMs);
}

const idleMb = residentMb(server.pid);
const alone = await openStreams("large", HELD);
await sleep(5000);
const aloneMs = await timeHold(alone);

const [others, held] = [await openStreams("stream", STREAMS - HELD), await openStreams("large", HELD)];
await sleep(10_000);
const runningMb = residentMb(server.pid);
const amongMs = await timeHold(held);
const readsBefore = others.map(({ reads }) => reads);
await sleep(2500);
assert.ok(
  others.every(({ reads, cutAtMs }, at) => reads > readsBefore[at] && !cutAtMs),
  "A stream that was not held has stopped.",
);

printTable(
  `${figure(STREAMS)} streams of one event a second`,
  [
    "Idle, MB",
    "With all running, MB",
    "At the peak, MB",
    `From asking for a hold until ${figure(HELD)} are cut, ms`,
    `The same among ${figure(STREAMS - HELD)} others, ms`,
  ],
  [[idleMb, runningMb, peakResidentMb(server.pid), aloneMs, amongMs]],
);
for (const { socket } of others) socket.destroy();
await server.stop();
await mock.stop();
