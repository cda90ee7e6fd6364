// How long a file of 3,000 models takes to preview and to apply, and how long the registry then takes to use.
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const models = Array.from(
  { length: 3000 },
  (_, n) => `  - id: box:maker-${n % 40}/model-${n}
    provider: box
    status: active
    cost_lane: ${n % 3 ? "paid" : "free"}
    price_in: ${n % 3 ? 1.25 : 0}
    price_out: ${n % 3 ? 10 : 0}
    context_window: 131072
    evidence: the price list
    verified_at: 2027-01-02`,
);
const text = `providers: { box: { base_url: "http://127.0.0.1:9/v1" } }\nmodels:\n${models.join("\n")}\n`;

const STEPS = {
  Preview: (server) => server.mutate("registry.previewImport", { text }),
  Apply: (server) => server.mutate("registry.applyImport", { text }),
  List: (server) => server.query("registry.list"),
  "Edit one": (server) =>
    server.mutate("registry.edit", { models: [{ id: "box:maker-1/model-1", set: { rpm: 5 } }] }),
  "Place a hold": (server) => server.mutate("holds.place", { scope: "fleet", reason: "A benchmark" }),
};

const timesMs = Object.values(STEPS).map(() => []);
for (let run = 0; run < 3; run++) {
  const server = await startLanekeeper();
  await server.useOnce();
  await server.mutate("projects.set", { name: "bench", ceiling: "free" });
  for (const [index, step] of Object.values(STEPS).entries()) {
    const startMs = performance.now();
    await step(server);
    timesMs[index].push(performance.now() - startMs);
  }
  await server.stop();
}

printTable(
  "A registry of 3,000 models, on a new server: median of 3",
  Object.keys(STEPS).map((name) => `${name}, ms`),
  [timesMs.map((times) => figure(percentile(times, 0.5)))],
);
