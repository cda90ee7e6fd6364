// What a hook adds to a bare Node start, against a real server. `--runs N` sets how many of each are timed.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { scratchFolder } from "./support/processes.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const { runs } = parseArgs({ options: { runs: { type: "string", default: "100" } } }).values;
const server = await startLanekeeper();
await server.mutate("projects.set", { name: "bench", ceiling: "paid" });
const keyOf = async (agent) => (await server.mutate("keys.create", { project: "bench", agent })).key;
const [free, held] = [await keyOf("free"), await keyOf("held")];
await server.mutate("holds.place", { scope: "agent", agent: "held", reason: "Benchmark" });

const HOME = scratchFolder();
writeFileSync(`${HOME}/empty.cjs`, "");

const INSTALLED = ["dist/lanekeeper-hook.cjs", "claude-code"];
const cases = [
  { name: "Bare Node", args: [`${HOME}/empty.cjs`] },
  { name: "Before a tool, allowed", args: INSTALLED },
  { name: "Before a tool, denied", args: INSTALLED, key: held, prints: /"deny"/ },
  { name: "After a tool", args: INSTALLED, event: "PostToolUse" },
  { name: "Before a tool, as `lanekeeper hook`", args: ["dist/cli.js", "hook", "claude-code"] },
].map((each) => ({ ...each, timesMs: [] }));

// In turns, so that a change in the machine's load touches every case alike.
for (let run = 0; run < Number(runs); run++)
  for (const { name, args, key = free, event = "PreToolUse", prints = /^$/, timesMs } of cases) {
    const call = {
      tool_name: "Edit",
      tool_use_id: `call_${run}`,
      tool_input: { text: `${run}`.padEnd(2000) },
    };
    const input = JSON.stringify({ hook_event_name: event, session_id: "bench", ...call });
    const env = { HOME, LANEKEEPER_URL: server.url, LANEKEEPER_KEY: key };
    const startMs = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { input, env, encoding: "utf8" });
    timesMs.push(performance.now() - startMs);
    if (status !== 0 || stderr || !prints.test(stdout)) throw new Error(`${name}: ${stdout}${stderr}`);
  }
await server.stop();

const bareMs = percentile(cases[0].timesMs, 0.5);
printTable(
  `A hook, from start to exit: ${runs} runs`,
  ["", "Median, ms", "95th percentile, ms", "Median over bare Node, ms"],
  cases.map(({ name, timesMs }) => {
    const medianMs = percentile(timesMs, 0.5);
    return [name, ...[medianMs, percentile(timesMs, 0.95), medianMs - bareMs].map(figure)];
  }),
);
