// How long after a change has returned on one replica the last of the others refuses a call because of it.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startMock } from "./gateway/start-mock.mjs";
import { startLanekeeper } from "./support/lanekeeper.mjs";
import { benchPostgresql } from "./support/postgresql.mjs";
import { figure, percentile, printTable } from "./support/report.mjs";

const rounds = Number(parseArgs({ options: { rounds: { type: "string", default: "20" } } }).values.rounds);

const postgresql = await benchPostgresql();
const mock = await startMock();
const [first, ...others] = await Promise.all([1, 2, 3].map(() => startLanekeeper({ env: postgresql.env })));

/** Calls each of the other replicas until it gives this refusal or, for null, an answer. */
function untilAllSay(code, key) {
  const deadline = Date.now() + 20_000;
  const body = JSON.stringify({ model: "cloud:m", messages: [{ role: "user", content: "Hello" }] });
  return Promise.all(
    others.map(async ({ url }) => {
      for (;;) {
        const headers = { authorization: `Bearer ${key}` };
        const response = await fetch(`${url}/v1/chat/completions`, { method: "POST", headers, body });
        const text = await response.text();
        if (response.headers.get("x-lanekeeper-error") === code) return;
        if (Date.now() > deadline) throw new Error(`Waited for ${code ?? "an answer"}, and got ${text}`);
        await sleep(2);
      }
    }),
  );
}

const CHANGES = [
  ["Hold", "held", (project) => first.mutate("holds.place", { scope: "project", project, reason: "Wait" })],
  [
    "Lowered ceiling",
    "cost_lane_ceiling_exceeded",
    (name) => first.mutate("projects.set", { name, ceiling: "free" }),
  ],
  ["Revoked key", "unauthorized", (_project, id) => first.mutate("keys.revoke", { id })],
];

try {
  const registry = {
    providers: { cloud: { base_url: `${mock.url}/plain` } },
    models: [{ id: "cloud:m", provider: "cloud", cost_lane: "paid", price_in: 1, price_out: 2 }],
  };
  await first.mutate("registry.applyImport", { text: JSON.stringify(registry) });
  const rows = [];
  for (const [title, code, change] of CHANGES) {
    const delaysMs = [];
    for (let round = 0; round < rounds; round++) {
      const project = `p${rows.length}-${round}`;
      await first.mutate("projects.set", { name: project, ceiling: "paid" });
      const { id, key } = await first.mutate("keys.create", { project });
      await untilAllSay(null, key);
      // Otherwise every change would fall at the same point between two of a replica's polls.
      await sleep((250 * round) / rounds);
      await change(project, id);
      const startMs = performance.now();
      await untilAllSay(code, key);
      delaysMs.push(performance.now() - startMs);
    }
    rows.push([title, ...[0.5, 1].map((share) => figure(percentile(delaysMs, share)))]);
  }
  printTable(
    `Until a change binds on all of three replicas: ${rounds} of each`,
    ["Change", "Median, ms", "Slowest, ms"],
    rows,
  );
} finally {
  await Promise.all([first, ...others, mock].map((each) => each.stop()));
  await postgresql.stop();
}
