import { startMock } from "../gateway/start-mock.mjs";
import {
  AGENTS,
  burstAt,
  CALLS,
  DAYS,
  FULL_BURSTS,
  PAID_NANOS,
  PROJECTS,
  projectOf,
  registryFile,
} from "./fleet.mjs";
import { statements } from "./statements.mjs";

const ROWS_AT_ONCE = 2000;

/** A temporary table whose columns are those of the first row. */
async function load(store, table, count, rowAt) {
  const typeOf = (name, value) =>
    name === "n" ? "integer PRIMARY KEY" : typeof value === "number" ? "bigint" : "text";
  const columns = Object.entries(rowAt(0)).map(([name, value]) => `${name} ${typeOf(name, value)}`);
  await store.run(`CREATE TEMP TABLE ${table} (${columns})`);
  const literal = (value) => (typeof value === "string" ? `'${value}'` : String(value));
  for (let from = 0; from < count; from += ROWS_AT_ONCE) {
    const rows = Array.from({ length: Math.min(ROWS_AT_ONCE, count - from) }, (_, n) => rowAt(from + n));
    await store.run(
      `INSERT INTO ${table} VALUES ${rows.map((row) => `(${Object.values(row).map(literal)})`)}`,
    );
  }
  await store.run(`ANALYZE ${table}`);
}

async function loadPatterns(store) {
  const patterns = { burst_call: [], burst_attempt: [], burst_crossing: [] };
  for (const [index, { lanes, withheld }] of CALLS.entries()) {
    const slot = `${String(index).padStart(6, "0")}00000000`;
    const [lane, ceiling] = [lanes.at(-1), withheld ? "free" : "paid"];
    patterns.burst_call.push({
      slot,
      lane,
      ceiling,
      attempts: lanes.length,
      outcome: withheld ? "failed" : "answered",
    });
    for (const [n, each] of lanes.entries())
      patterns.burst_attempt.push({
        slot,
        number: n + 1,
        lane: each,
        answered: Number(each === lane && !withheld),
      });
    const move = withheld
      ? { outcome: "blocked", target: withheld, cost: null }
      : { outcome: "crossed", target: lane, cost: lane === "paid" ? PAID_NANOS : 0 };
    if (withheld || lanes.length > 1)
      patterns.burst_crossing.push({ slot, ceiling, source: lanes[0], ...move });
  }
  for (const [table, rows] of Object.entries(patterns)) await load(store, table, rows.length, (n) => rows[n]);
}

/** The registry and the projects go through the product. The last project is the one that storms. */
export async function seedPolicy(server) {
  const mock = await startMock();
  await server.mutate("registry.applyImport", { text: registryFile(mock.url) }).finally(mock.stop);
  const budget = { limitUsd: "100000", per: "month" };
  for (let n = 0; n < PROJECTS; n++)
    await server.mutate("projects.set", { name: projectOf(n), ceiling: "paid", budget });
  await server.mutate("projects.set", { name: "storm", ceiling: "free" });
}

/** `size` is a fraction of the full history. Nothing else may be using the database. */
export async function seedHistory(store, size) {
  const [endMs, bursts] = [Date.now(), Math.round(FULL_BURSTS * size)];
  const gapMs = (DAYS * 86_400_000) / bursts;
  await store.run(store.before);
  await loadPatterns(store);
  await load(store, "burst", bursts, (n) => burstAt(n, Math.round(endMs - (bursts - n) * gapMs), endMs));
  await load(store, "seed_agent", AGENTS, (n) => ({ n, project: projectOf(n), name: `agent-${n}` }));

  const indexes = await store.all(store.indexes);
  for (const { name } of indexes) await store.run(`DROP INDEX "${name}"`);
  for (const sql of statements(store, { endMs, bursts })) await store.run(sql);
  for (const { sql } of indexes) await store.run(sql);
  await store.run(
    `CREATE TABLE "BenchHistory" AS SELECT CAST(${size} AS float) AS size, ${endMs} AS "endMs"`,
  );
  await store.run(store.after);
}
