// How long the Calls page's query takes under each filter, on SQLite. `--millions 1` makes a quicker run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import Sqlite from "better-sqlite3";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const { millions } = parseArgs({ options: { millions: { type: "string", default: "10" } } }).values;
const BURST = 1000;
const bursts = (Number(millions) * 1e6) / BURST;

/** A burst of calls a minute, by 100 agents. Of a hundred calls one fails, and five cross to the paid lane. */
function fill(data) {
  const db = new Sqlite(join(data, "lanekeeper.db"));
  db.pragma("journal_mode = OFF");
  db.pragma("cache_size = -200000");
  const insert = db.prepare(`
    WITH RECURSIVE burst(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM burst WHERE n < ${BURST - 1})
    INSERT INTO "Call" (id, "startedAt", project, agent, "taskId", "keyId", replica, wire, requested, stream,
      ceiling, outcome, status, model, lane, attempts, "durationMs")
    SELECT :prefix || printf('%014d', n), :at, 'bench', 'agent-' || (n % 100), iif(n % 10 = 0, :task, NULL), 'key',
      'replica', 'chat', 'main', 1, 'paid', iif(n % 100 = 1, 'failed', 'answered'), 200,
      iif(n % 20 = 0, 'paid:m', 'local:m'), iif(n % 20 = 0, 'paid', 'local'), iif(n % 20 = 0, 2, 1), 900
    FROM burst`);
  db.transaction(() => {
    for (let burst = 0; burst < bursts; burst++) {
      const at = new Date(Date.now() - (bursts - burst) * 60_000);
      insert.run({
        prefix: at.getTime().toString(36).padStart(9, "0"),
        at: at.toISOString(),
        task: `task-${burst}`,
      });
    }
    db.exec(`
      INSERT INTO "Attempt" ("callId", number, model, lane, "offsetMs", "durationMs", "costNanos")
      SELECT "Call".id, value, iif(value = 1, 'local:m', model), iif(value = 1, 'local', lane), 0, 900, 0
      FROM "Call" CROSS JOIN json_each('[1, 2]') WHERE value <= attempts`);
  })();
  db.close();
}

const SEARCHES = [
  ["No filter", {}, 50],
  ["An agent", { project: "bench", agent: "agent-7" }, 50],
  ["The oldest task", { taskId: "task-0" }, 50],
  ["Failed calls", { outcome: "failed" }, 50],
  ["The paid lane", { lane: "paid" }, 50],
  [
    "Halfway back in time",
    { range: `2001-01-01T00:00Z/${new Date(Date.now() - bursts * 30_000).toISOString()}` },
    50,
  ],
  ["A model never called", { model: "free:m" }, 0],
  ["An agent and a lane that it never used", { project: "bench", agent: "agent-7", lane: "paid" }, 0],
  ["The paid lane and a model never called", { lane: "paid", model: "free:m" }, 0],
];

const empty = await startLanekeeper();
await empty.mutate("projects.set", { name: "bench", ceiling: "paid" });
await empty.stop();
fill(empty.data);

const server = await startLanekeeper({ data: empty.data });
const rows = [];
for (const [title, filter, expected] of SEARCHES) {
  const timesMs = [];
  for (let run = 0; run < 7; run++) {
    const startMs = performance.now();
    const { items } = await server.query("calls.list", filter);
    timesMs.push(performance.now() - startMs);
    assert.equal(items.length, expected, title);
  }
  rows.push([title, figure(percentile(timesMs, 0.5))]);
}
await server.stop();
printTable(`One page of ${millions} million calls: median of 7`, ["Filter", "ms"], rows);
