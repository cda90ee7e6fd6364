// What `lanekeeper mcp` adds to a tool call: the same instant server, bare and wrapped, one call at a time.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const calls = Number(parseArgs({ options: { calls: { type: "string", default: "3000" } } }).values.calls);

const SERVER = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, params } = JSON.parse(line);
  const text = 'a "quoted" line\\n'.repeat(params.arguments.kb * 64);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: { content: [{ type: "text", text }] } }));
})`;

const hub = await startLanekeeper();
await hub.mutate("projects.set", { name: "bench", ceiling: "free" });
await hub.mutate("registry.edit", { tools: [{ id: "edit", set: { preferredExecutor: "builder" } }] });
const { key } = await hub.mutate("keys.create", { project: "bench" });

async function timeCalls(before, name, kb) {
  const env = { LANEKEEPER_URL: hub.url, LANEKEEPER_KEY: key };
  const child = spawn(process.execPath, [...before, "-e", SERVER], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const timesMs = [];
  for (let id = 0; id < calls; id++) {
    const request = { jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: { id, kb } } };
    const startMs = performance.now();
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value } = await replies.next();
    timesMs.push(performance.now() - startMs);
    if (value.includes("builder") !== (before.length > 0 && name === "edit"))
      throw new Error("A hint is wrong.");
  }
  child.stdin.end();
  await once(child, "exit");
  return timesMs;
}

const rows = [];
for (const [label, name, kb] of [
  ["No hint, 1 KB", "read", 1],
  ["Hinted, 1 KB", "edit", 1],
  ["Hinted, 30 KB", "edit", 30],
]) {
  const bare = await timeCalls([], name, kb);
  const wrapped = await timeCalls(["dist/cli.js", "mcp", "--", process.execPath], name, kb);
  const added = (fraction) => percentile(wrapped, fraction) - percentile(bare, fraction);
  rows.push([label, ...[percentile(bare, 0.5), added(0.5), added(0.99)].map(figure)]);
}
await hub.stop();
printTable(
  `The MCP wrapper: ${calls} calls`,
  ["Result", "Bare median, ms", "Added, median", "Added, p99"],
  rows,
);
