// The dashboard on a long history: every page's queries, how soon a page is usable, and a storm of crossings.
//   --size 1        10 million attempts and 1 million crossings; the default is a fiftieth of that
//   --data DIR      keeps the SQLite history there, for the next run to reuse
//   --postgres URL  uses that database, which must be empty or seeded by an earlier run
//   --repeats N     of each query; 20 gives a true p95
//   --only NAME     `seed`, `browser`, or the start of a procedure's name
import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { timeInBrowser } from "./history/in-browser.mjs";
import { timeQueries } from "./history/queries.mjs";
import { seedHistory, seedPolicy } from "./history/seed.mjs";
import { openStore } from "./history/store.mjs";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { scratchFolder } from "./support/processes.mjs";
import { figure, printTable } from "./support/report.mjs";

const text = { type: "string" };
const { values } = parseArgs({
  options: { size: text, data: text, postgres: text, repeats: text, only: text },
});
const { only, postgres: url, data = scratchFolder() } = values;
const [size, repeats] = [Number(values.size ?? 0.02), Number(values.repeats ?? 3)];
if (!(size >= 0.001 && repeats >= 1))
  throw new Error("--size is a number from 0.001, and --repeats one from 1.");
mkdirSync(data, { recursive: true });
const env = url && { LANEKEEPER_DATABASE_URL: url, LANEKEEPER_SECRET: "s".repeat(32) };

async function withStore(work) {
  const store = await openStore({ data, url });
  return work(store).finally(store.close);
}

const readMark = () => withStore((store) => store.all('SELECT * FROM "BenchHistory"').catch(() => []));

async function seed() {
  const startMs = performance.now();
  const server = await startLanekeeper({ data, env });
  try {
    if ((await server.query("projects.list")).projects.length > 0)
      throw new Error("This database is in use, or its seeding was cut short. Give an empty one.");
    await seedPolicy(server);
  } finally {
    await server.stop();
  }
  await withStore((store) => seedHistory(store, size));
  console.log(`Seeded in ${figure((performance.now() - startMs) / 1000)} s.`);
}

if ((await readMark()).length === 0) await seed();
const [mark] = await readMark();
if (values.size && mark.size !== size)
  throw new Error(`This history has the size ${mark.size}. Give an empty database.`);

const [counts] = await withStore((store) =>
  store.all(`SELECT (SELECT count(*) FROM "Attempt") AS attempts, (SELECT count(*) FROM "Crossing") AS crossings,
    (SELECT count(*) FROM "Agent") AS agents, (SELECT count(*) FROM "Task") AS tasks`),
);
const held = Object.entries(counts).map(([name, count]) => `${figure(Number(count))} ${name}`);
const ageMin = Math.round((Date.now() - Number(mark.endMs)) / 60_000);
const subject = `${url ? "PostgreSQL" : "SQLite"} with ${held.join(", ")}, seeded ${ageMin} min ago`;

const server = await startLanekeeper({ data, env });
try {
  if (only !== "seed") await server.useOnce();
  const { attempts } = await server.query("overview.traffic", { range: "all" });
  const { crossed, blocked } = await server.query("crossings.chart", { range: "all" });
  if (attempts !== Number(counts.attempts) || crossed + blocked !== Number(counts.crossings))
    throw new Error("The rollups do not add up to the rows.");
  for (const by of ["project", "agent"]) {
    const { groups, total } = await server.query("spend.report", { by, days: 90, project: "project-0" });
    if (groups.reduce((sum, group) => sum + group.attempts, 0) !== total.attempts || total.attempts === 0)
      throw new Error(`The spend by ${by} does not add up to the days.`);
  }
  if (only !== "browser" && only !== "seed")
    printTable(
      `Queries, ${repeats} times each, on ${subject}`,
      [
        "Procedure",
        "Slowest input's p95, ms",
        "Slowest first try, ms",
        "Inputs over 100 ms",
        "Slowest input",
      ],
      await timeQueries(server, { repeats, only }),
    );
  if (!only || only === "browser")
    printTable(
      `In Chromium, on ${subject}`,
      ["", "Measured", "Target"],
      await timeInBrowser(server, { repeats }),
    );
} finally {
  await server.stop();
}
