import { expect, test } from "vitest";
import { newId } from "@/server/db/ids";
import { CROSSINGS } from "@/server/ledger/tables";
import { addCrossingSums, addTraffic } from "@/tests/support/rollups";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { MAX_SCANNED_CROSSINGS } from "./find-crossings";

const NOW_MS = Date.parse("2027-03-10T12:30:30Z");
const HOUR_MS = 3_600_000;

const frozenServer = (dialect) => testServer(dialect, { clock: { now: () => NOW_MS, random: () => 0 } });
const filled = (points) => points.filter(({ values }) => Object.keys(values).length > 0);

function crossing(agoMs, fields = {}) {
  return {
    id: newId(NOW_MS - agoMs),
    at: new Date(NOW_MS - agoMs),
    outcome: "crossed",
    fromModel: "box:small",
    fromLane: "local",
    toModel: "cloud:large",
    toLane: "paid",
    cause: "server_error",
    ceiling: "paid",
    project: "docs",
    agent: "writer",
    revision: 1,
    ...fields,
  };
}

onBothDatabases("the list of crossings", (dialect) => {
  test("pages newest first, and a crossing that arrives meanwhile shifts nothing", async () => {
    const { api, prisma } = await frozenServer(dialect);
    const rows = [1, 2, 3, 4].map((seconds) => crossing(seconds * 1000));
    await prisma.crossing.createMany({ data: rows });
    const first = await api.crossings.list.query({ limit: 2 });
    await prisma.crossing.create({ data: crossing(0) });
    const second = await api.crossings.list.query({ limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(rows.map(({ id }) => id));
    expect(second.nextCursor).toBeNull();
  });

  test("each filter keeps only its own rows", async () => {
    const { api, prisma } = await frozenServer(dialect);
    const filters = [
      { project: "app" },
      { agent: "coder" },
      { outcome: "blocked" },
      { fromLane: "free" },
      { toLane: "free" },
      { cause: "timeout" },
    ];
    const rows = filters.map((filter) => crossing(2 * HOUR_MS, filter));
    const recent = crossing(1000);
    await prisma.crossing.createMany({ data: [...rows, recent] });
    const ids = async (filter) => (await api.crossings.list.query(filter)).items.map(({ id }) => id);
    expect(await Promise.all(filters.map(ids))).toEqual(rows.map(({ id }) => [id]));
    expect(await ids({ range: "1h" })).toEqual([recent.id]);
    await expect(ids({ toLane: "piad" })).rejects.toThrow('"piad" is not a lane');
  });

  test("a cost is exact, and an unknown one is not zero", async () => {
    const { api, prisma } = await frozenServer(dialect);
    await prisma.crossing.createMany({ data: [crossing(1, { costNanos: 1_063_761_250n }), crossing(2)] });
    const { items } = await api.crossings.list.query({});
    expect(items.map(({ costUsd }) => costUsd)).toEqual(["1.06376125", null]);
    expect(await api.crossings.get.query({ id: items[0].id })).toEqual(items[0]);
    await expect(api.crossings.get.query({ id: "nope" })).rejects.toThrow("There is no crossing nope.");
  });
});

onBothDatabases("the chart of crossings", (dialect) => {
  test("counts each crossing once, in its bucket, within the range and the filters", async () => {
    const server = await frozenServer(dialect);
    const { api } = server;
    await addCrossingSums(server, [
      ["2027-03-10T12:10Z", { count: 2, costNanos: 500_000_000n }],
      ["2027-03-09T12:00Z", { outcome: "blocked", project: "app", count: 3 }],
      ["2026-01-01T00:00Z", { count: 10 }],
    ]);
    const chart = (input) => api.crossings.chart.query(input);
    const day = await chart({ range: "24h" });
    expect(day).toMatchObject({ crossed: 2, blocked: 3, costUsd: "0.50", countedSince: null });
    expect(day.flows.toSorted((a, b) => a.count - b.count)).toEqual([
      { fromLane: "local", toLane: "paid", outcome: "crossed", count: 2 },
      { fromLane: "local", toLane: "paid", outcome: "blocked", count: 3 },
    ]);
    expect(day.points).toHaveLength(25);
    expect(filled(day.points)).toEqual([
      { at: "2027-03-09T12:00:00.000Z", values: { blocked: 3 } },
      { at: "2027-03-10T12:00:00.000Z", values: { crossed: 2 } },
    ]);
    expect(filled((await chart({ range: "1h" })).points)).toEqual([
      { at: "2027-03-10T12:10:00.000Z", values: { crossed: 2 } },
    ]);
    expect(await chart({ range: "24h", project: "app" })).toMatchObject({ crossed: 0, blocked: 3 });
    const all = await chart({ range: "all" });
    expect(all.crossed).toBe(12);
    expect(all.points.length).toBeLessThanOrEqual(61);
  });

  test("a day starts at the viewer's midnight", async () => {
    const server = await frozenServer(dialect);
    await addCrossingSums(server, [["2027-03-10T03:00Z"]]);
    const { points } = await server.api.crossings.chart.query({ range: "30d", utcOffsetH: -5 });
    expect(filled(points)).toEqual([{ at: "2027-03-09T05:00:00.000Z", values: { crossed: 1 } }]);
  });

  test("one agent's chart, and a search that finds nothing for long, say how far back they went", async () => {
    const { api, prisma, core } = await frozenServer(dialect);
    const many = Array.from({ length: MAX_SCANNED_CROSSINGS + 1 }, (_, agoMs) => crossing(agoMs));
    const rare = crossing(60_000, { agent: "coder", fromLane: "free", costNanos: 10_000_000n });
    const rows = [...many, rare].map((row) => ({ ...row, at: row.at.getTime() }));
    await core.db.upsertMany(prisma, CROSSINGS, rows);
    const chart = (agent) => api.crossings.chart.query({ range: "1h", agent });
    const coder = await chart("coder");
    expect(coder).toMatchObject({ crossed: 1, costUsd: "0.01", countedSince: null });
    expect(filled(coder.points)).toEqual([{ at: "2027-03-10T12:29:00.000Z", values: { crossed: 1 } }]);
    const floor = many.at(-2).at.toISOString();
    expect(await chart("writer")).toMatchObject({ crossed: MAX_SCANNED_CROSSINGS, countedSince: floor });

    const first = await api.crossings.list.query({ fromLane: "free" });
    expect(first).toMatchObject({ items: [], searchedBackTo: floor });
    const second = await api.crossings.list.query({ fromLane: "free", cursor: first.nextCursor });
    expect(second).toMatchObject({ items: [{ id: rare.id }], nextCursor: null, searchedBackTo: null });
  });
});

onBothDatabases("traffic", (dialect) => {
  test("spend is summed exactly, names who spent, and counts what is unpriced", async () => {
    const server = await frozenServer(dialect);
    const { api } = server;
    await addTraffic(server, [
      ["2027-03-10T12:00Z", { model: "box:small", lane: "local", attempts: 7, answered: 5 }],
      ["2027-03-10T12:00Z", { costNanos: 9_007_199_254_740_993n }],
      ["2027-03-10T11:00Z", { model: "cloud:gratis", lane: "free", costNanos: 2n }],
      ["2027-03-10T11:00Z", { model: "cloud:new", attempts: 4, unpriced: 4 }],
      ["2027-03-01T11:00Z", { costNanos: 5n }],
    ]);
    const traffic = await api.overview.traffic.query({ range: "24h" });
    expect(traffic).toMatchObject({ attempts: 13, answered: 8, unpriced: 4, spentUsd: "9007199.254740995" });
    expect(filled(traffic.points).map(({ values }) => values)).toEqual([
      { free: 1, paid: 4 },
      { local: 7, paid: 1 },
    ]);
    expect(traffic.spenders.map(({ model, unpriced }) => [model, unpriced])).toEqual([
      ["cloud:large", 0],
      ["cloud:gratis", 0],
      ["cloud:new", 4],
    ]);
  });
});
