// How long the Spend page's report takes on a year of history: `npm run bench -- spend [--tasks 500]`.
import { parseArgs } from "node:util";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const { values } = parseArgs({ options: { tasks: { type: "string", default: "500" } } });
const PER_DAY = { model: 100, agent: 200, task: Number(values.tasks) };
const REPEATS = 3;

const server = await startLanekeeper();
for (const [facet, count] of Object.entries(PER_DAY)) {
  const name = {
    model: "'p' || (n % 4) || ':m' || (n / 10)",
    agent: "'a' || n",
    task: "'t' || d || '-' || n",
  }[facet];
  await server.sql(`
    WITH RECURSIVE days(d) AS (SELECT 0 UNION ALL SELECT d + 1 FROM days WHERE d < 364),
      names(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM names WHERE n < ${count - 1})
    INSERT INTO "SpendRollup" (facet, day, project, name, lane, attempts, unpriced, "costNanos")
    SELECT '${facet}', date('now', -d || ' days'), 'project-' || (n % 10), ${name}, 'paid', 50, 0, (d + n + 1) * 1000000
    FROM days, names`);
}

async function medianMs(input) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const startedAt = performance.now();
    const { groups } = await server.query("spend.report", input);
    if (groups.length === 0) throw new Error("The report is empty.");
    times.push(performance.now() - startedAt);
  }
  return figure(percentile(times, 0.5));
}

const rows = [];
for (const by of ["project", "provider", "model", "agent", "task"])
  rows.push([by, await medianMs({ by, days: 30 }), await medianMs({ by, days: 365 })]);
printTable(`Spend report, ms, at ${PER_DAY.task} paid tasks a day`, ["By", "30 days", "365 days"], rows);
await server.stop();
