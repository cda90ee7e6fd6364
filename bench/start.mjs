// How soon a built server is ready, and how much memory it holds when idle after first use.
import { setTimeout as sleep } from "node:timers/promises";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { residentMb } from "./support/processes.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const runs = [];
for (let run = 0; run < 5; run++) {
  const startMs = performance.now();
  const server = await startLanekeeper();
  const readyMs = performance.now() - startMs;
  await (await fetch(server.url)).arrayBuffer();
  const firstPageMs = performance.now() - startMs;
  await server.useOnce();
  await server.mutate("projects.set", { name: "bench", ceiling: "free" });
  await server.query("overview.fleet");
  await sleep(3000);
  runs.push([readyMs, firstPageMs, residentMb(server.pid)]);
  await server.stop();
}

const median = (column) =>
  figure(
    percentile(
      runs.map((run) => run[column]),
      0.5,
    ),
  );
printTable(
  "Start-up on a new data folder: median of 5",
  ["Ready, ms", "First page served, ms", "Idle after first use, MB"],
  [[0, 1, 2].map(median)],
);
