// The seeded fleet. Its history is a run of bursts: one agent makes the same 28 calls, of 30 attempts and 3 crossings.
export const PROJECTS = 100;
export const AGENTS = 10_000;
/** Short of the default retention, so that nothing is pruned while it is measured. */
export const DAYS = 85;
/** Spend outlives calls. A quarter of the bursts are booked again, to the days between those and a year ago. */
const SPEND_DAYS = 365;
export const FULL_BURSTS = 333_334;

const LANES = ["local", "free", "paid"];
const VARIANTS = 6;
const CAUSES = ["rate_limited", "server_error", "timeout", "unreachable", "context_overflow"];
export const PAID_NANOS = 2_000_000;

/** Each call as the lanes of its attempts. All but the last fail; so does the last, when a lane is `withheld`. */
export const CALLS = [
  ...Array(21).fill({ lanes: ["local"] }),
  ...Array(3).fill({ lanes: ["free"] }),
  { lanes: ["paid"] },
  { lanes: ["local", "paid"] },
  { lanes: ["local", "free"] },
  { lanes: ["free"], withheld: "paid" },
];

/** Spreads numbers evenly and the same way on every run. */
const scatter = (n, salt) => Math.imul(Math.imul(n + salt, 0x9e3779b1) >>> 7, 0x85ebca6b) >>> 9;

export const projectOf = (agent) => `project-${agent % PROJECTS}`;

const dayOf = (ms) => new Date(ms).toISOString().slice(0, 10);

export function burstAt(n, ms, endMs) {
  // One runaway agent makes a twentieth of the traffic.
  const agent = n % 20 === 0 ? 0 : scatter(n, 1) % AGENTS;
  const id = ms.toString(36).padStart(9, "0");
  return {
    n,
    ms,
    id,
    day: dayOf(ms),
    earlier:
      scatter(n, 4) % 4 ? null : dayOf(endMs - (DAYS + (scatter(n, 5) % (SPEND_DAYS - DAYS))) * 86_400_000),
    project: projectOf(agent),
    agent: `agent-${agent}`,
    variant: String(((agent % PROJECTS) + (scatter(n, 2) % 2)) % VARIANTS),
    cause: CAUSES[scatter(n, 3) % CAUSES.length],
    task: n % 2 ? `${id}task` : null,
  };
}

/** No provider is ever called: the only calls that the benchmark makes are refused. */
export function registryFile(url) {
  const variants = Array.from({ length: VARIANTS }, (_, variant) => variant);
  const model = (lane, variant) => ({
    id: `${lane}:m${variant}`,
    provider: lane,
    cost_lane: lane,
    ...(lane === "paid" && { price_in: 1, price_out: 10, context_window: 100_000, max_output_tokens: 4000 }),
  });
  return JSON.stringify({
    providers: Object.fromEntries(LANES.map((lane) => [lane, { base_url: url }])),
    models: LANES.flatMap((lane) => variants.map((variant) => model(lane, variant))),
    chains: Object.fromEntries(
      variants.map((variant) => [`chain-${variant}`, { models: LANES.map((lane) => `${lane}:m${variant}`) }]),
    ),
  });
}
