import { figure, percentile } from "../support/report.mjs";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const RANGES = ["1h", "24h", "7d", "30d", "all", `${daysAgo(25)}/${daysAgo(5)}`];
const [project, agent] = ["project-0", "agent-0"];
const quiet = { project: "project-7", agent: "agent-107" };

const each = (name, values) => values.map((value) => ({ [name]: value }));
const cross = (firsts, seconds) =>
  firsts.flatMap((first) => seconds.map((second) => ({ ...first, ...second })));
const PERIODS = RANGES.map((range) => ({ range, utcOffsetH: -5 }));
const SCOPES = [{}, { project }];

// The last few of each list match nothing, which makes a search read as far as it may.
const INCIDENT_FILTERS = [
  ...SCOPES,
  { outcome: "blocked" },
  { fromLane: "local", toLane: "paid" },
  { cause: "timeout" },
  { cause: "stalled" },
  { fromLane: "free", toLane: "free" },
  { project, cause: "stalled" },
  { outcome: "blocked", toLane: "free" },
  { cause: "timeout", fromLane: "free", toLane: "free" },
];
const CROSSING_FILTERS = [...INCIDENT_FILTERS, { agent }, quiet, { agent, cause: "stalled" }];
const CALL_FILTERS = [
  ...SCOPES,
  { agent: quiet.agent },
  { project, agent },
  { model: "paid:m1" },
  ...each("lane", ["local", "free", "paid"]),
  ...each("outcome", ["answered", "failed", "cut"]),
  { project: "storm" },
  { model: "paid:none" },
  { project, agent, model: "paid:none" },
  { lane: "paid", model: "paid:none" },
  { outcome: "failed", lane: "local" },
  { outcome: "failed", model: "paid:none" },
  { project, agent, keyId: "none" },
];

/** Each procedure that a page reads, with the inputs that its filters can make. */
export async function listQueries(server) {
  const first = async (path, input) => ({
    id: (await server.query(path, { ...input, limit: 1 })).items[0].id,
  });
  const [crossing, task] = [
    await first("crossings.list", { project }),
    await first("tasks.list", { state: "completed" }),
  ];
  const picked = (days, endedDaysAgo) => ({ days, lastDay: daysAgo(endedDaysAgo).slice(0, 10) });
  const spendRanges = cross(
    [
      ...each("days", [1, 7, 30, 90, 365]),
      ...[picked(31, 2), picked(92, 2), picked(366, 2), picked(1, 300), picked(45, 20), picked(140, 60)],
    ],
    SCOPES,
  );
  const plain = [
    "overview.fleet",
    "alerts.list",
    "audit.filters",
    "budgets.fleet",
    "calls.health",
    "hints.handoffs",
    "hints.list",
    "holds.acknowledgements",
    "holds.active",
    "holds.list",
    "people.list",
    "projects.list",
    "projects.recentSpend",
    "registry.list",
    "runs.list",
    "spend.burn",
  ];
  return {
    ...Object.fromEntries(plain.map((path) => [path, [{}]])),
    "overview.traffic": PERIODS,
    "crossings.chart": cross(PERIODS, CROSSING_FILTERS),
    "crossings.list": cross(PERIODS, CROSSING_FILTERS),
    "crossings.incidents": cross(
      cross(each("range", ["1h", "all"]), each("state", ["open", "acknowledged"])),
      INCIDENT_FILTERS,
    ),
    "crossings.gravest": [{ limit: 3 }],
    "crossings.incident": [await first("crossings.incidents", { project })],
    "crossings.get": [crossing],
    "crossings.chain": [crossing],
    "calls.list": cross(each("range", ["24h", "all", RANGES.at(-1)]), [...CALL_FILTERS, { taskId: task.id }]),
    "calls.get": [await first("calls.list", { lane: "paid" })],
    "agents.list": [
      ...SCOPES,
      ...each("state", ["idle", "working", "stalled", "held", "offline"]),
      ...each("search", ["999", "none"]),
    ],
    "agents.busiest": [{ limit: 6 }],
    "agents.counts": [...SCOPES, { search: "999" }],
    "agents.get": [{ project: quiet.project, name: quiet.agent }],
    "tasks.list": cross(SCOPES, [
      {},
      ...each("state", ["queued", "running", "parked", "completed", "cancelled"]),
      ...each("search", ["report 9", "none"]),
    ]),
    "tasks.get": [task],
    "tasks.throughput": cross(PERIODS, SCOPES),
    "hints.advice": PERIODS,
    "holds.covered": [{ scope: "fleet" }, { scope: "project", project }],
    "audit.list": [
      {},
      { withoutWork: true },
      ...cross(
        [{ range: RANGES.at(-1) }],
        [{}, { withoutWork: true }, { actorId: "agents", action: "hold.place" }],
      ),
      { action: "task.parked" },
      { actorId: "agents" },
      { subject: task.id },
      { actorId: "agents", action: "hold.place" },
    ],
    "keys.list": [{ project }],
    "budgets.headroom": SCOPES,
    "projects.show": [{ name: project }],
    "projects.agentNames": [...SCOPES, { search: "99" }],
    "routing.previewCeiling": cross(SCOPES, each("ceiling", ["free", "local"])),
    "routing.replayCeiling": cross(SCOPES, each("ceiling", ["free", "local"])),
    "spend.report": cross(
      spendRanges,
      each("by", ["project", "model", "provider", "lane", "agent", "task", "day"]),
    ),
    "spend.crossings": spendRanges,
    "spend.policyChanges": [{ days: 365 }],
  };
}

const TARGET_MS = 100;

/** A row for each procedure. Its figure is that of its slowest input, so that quick filters cannot hide a slow one. */
export async function timeQueries(server, { repeats, only }) {
  const rows = [];
  for (const [path, inputs] of Object.entries(await listQueries(server)).sort()) {
    if (only && !path.startsWith(only)) continue;
    const results = [];
    for (const input of inputs) {
      const timesMs = [];
      for (let run = 0; run <= repeats; run++) {
        const startMs = performance.now();
        await server.query(path, input);
        timesMs.push(performance.now() - startMs);
      }
      results.push({ input, firstMs: timesMs[0], p95Ms: percentile(timesMs.slice(1), 0.949) });
    }
    const [slowest] = results.sort((a, b) => b.p95Ms - a.p95Ms);
    const missed = results.filter(({ p95Ms }) => p95Ms >= TARGET_MS).length;
    rows.push([
      `\`${path}\``,
      figure(slowest.p95Ms),
      figure(Math.max(...results.map(({ firstMs }) => firstMs))),
      `${missed} of ${inputs.length}`,
      `\`${JSON.stringify(slowest.input)}\``,
    ]);
  }
  return rows;
}
