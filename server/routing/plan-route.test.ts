import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_CHAIN_SETTINGS } from "@/common/registry/fields";
import { blankModel } from "@/server/registry/blank-model";
import { buildPolicy } from "./build-policy";
import { planRoute } from "./plan-route";

const LANES = ["local", "free", "paid"];

/** A policy of the providers `a` and `b` and the project `docs`. A chain is `[models, aliases]`. */
function policyOf({ models, chains = {}, pins = [], backupChain, fleet = "paid", project = "paid", server }) {
  const provider = { baseUrl: "http://127.0.0.1:9/v1", wires: '["chat"]', apiKeyEnv: null };
  const rows = {
    fleet: { ceiling: fleet, backupChain },
    providers: ["a", "b"].map((name) => ({ ...provider, name })),
    models: Object.entries(models).map(([id, fields]) => ({ ...blankModel(id, id[0]), ...fields })),
    chains: Object.entries(chains).map(([name, [ids, aliases = []]]) => ({
      ...DEFAULT_CHAIN_SETTINGS,
      ...{ name, models: JSON.stringify(ids), aliases: JSON.stringify(aliases) },
    })),
    projects: [{ name: "docs", ceiling: project }],
    pins: pins.map((pin) => ({ project: "docs", chain: "main", agent: "", ...pin })),
    ...{ budgets: [], holds: [], executors: [], tools: [] },
  };
  return buildPolicy(rows, { ceiling: server && { lane: server, variable: "X" } });
}

const plan = (policy, request, availability) =>
  planRoute(policy, { project: "docs", model: "main", ...request }, availability);
const listed = ({ candidates }) =>
  candidates.map(({ model, source, dropped }) => [model.id, source, dropped].join(" ").trim());
const free = (...ids) => Object.fromEntries(ids.map((id) => [id, { lane: "free" }]));

test("a name is a chain, an id, an executor, an alias, a bare name, then a name on a provider", () => {
  const policy = policyOf({
    models: {
      ...free("a:main", "a:solo", "a:twin", "b:twin", "a:x-haiku", "a:m-4-1"),
      "a:dear": { lane: "paid", preferredExecutor: "haiku" },
      "b:near": { lane: "local", preferredExecutor: "haiku" },
    },
    chains: { main: [["a:solo"], ["*haiku*", "ma*"]], exact: [["b:twin"], ["x-*haiku-4*"]] },
  });
  const meaning = (model) => {
    const { chain, candidates } = plan(policy, { model });
    return [chain, ...candidates.map(({ model }) => `${model.id} ${model.lane}`)];
  };
  expect(meaning("main")).toEqual(["main", "a:solo free"]);
  expect(meaning("a:x-haiku")).toEqual([undefined, "a:x-haiku free"]);
  expect(meaning("executor:haiku")).toEqual(["executor:haiku", "b:near local", "a:dear paid"]);
  expect(meaning("x-haiku")).toEqual(["main", "a:solo free"]);
  expect(meaning("x-haiku-4-5")).toEqual(["exact", "b:twin free"]);
  expect(meaning("solo")).toEqual([undefined, "a:solo free"]);
  expect(meaning("a:m-4.1")).toEqual([undefined, "a:m-4.1 paid"]);
  expect(() => meaning("twin")).toThrow("Name one: a:twin, b:twin.");
  for (const name of ["Main", "x-Haiku", "c:solo"]) expect(() => meaning(name)).toThrow("No chain or model");
});

test("the three pins come first, then the chain and the backup chain, each model once", () => {
  const policy = policyOf({
    models: { ...free("a:1", "a:3", "a:4", "a:5"), "a:2": { lane: "paid" } },
    chains: { main: [["a:4", "a:3"]], spare: [["a:4", "a:5"]] },
    pins: [{ agent: "ada", model: "a:2" }, { model: "a:3" }],
    backupChain: "spare",
    project: "free",
  });
  const rest = ["a:3 project_pin", "a:4 chain", "a:5 backup_chain"];
  expect(listed(plan(policy, { agent: "ada", pin: "a:1" }))).toEqual([
    "a:1 request_pin",
    "a:2 agent_pin above_ceiling",
    ...rest,
  ]);
  expect(listed(plan(policy, { agent: "bob" }))).toEqual(rest);
  expect(listed(plan(policy, { model: "a:4", pin: "a:1" }))).toEqual([
    "a:4 request",
    "a:1 request_pin not_a_chain",
  ]);
});

test("a model that is cooling down is tried only when nothing else is allowed", () => {
  const models = { ...free("a:1"), "a:2": { lane: "paid" } };
  const routeUnder = (project) =>
    plan(policyOf({ models, chains: { main: [["a:1", "a:2"]] }, project }), {}, ({ id }) =>
      id === "a:1" ? "cooling_down" : undefined,
    );
  expect(listed(routeUnder("paid"))).toEqual(["a:1 chain cooling_down", "a:2 chain"]);
  expect(listed(routeUnder("free"))).toEqual(["a:1 chain", "a:2 chain above_ceiling"]);
});

test("whatever the policy and the request, no kept candidate is above the lowest ceiling", () => {
  const ids = ["a:1", "a:2", "b:1", "b:3"];
  const [id, lane] = [fc.constantFrom(...ids), fc.constantFrom(...LANES)];
  const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
  const model = fc.record({
    lane: fc.option(lane),
    suspension: fc.constantFrom(null, null, null, "charged"),
    priceOutNanos: fc.constantFrom(null, 0n, 0n, 1n),
  });
  const chain = fc.tuple(fc.shuffledSubarray(ids));
  const setUp = fc.record({
    models: fc.record(Object.fromEntries(ids.map((each) => [each, model]))),
    chains: fc.record({ main: chain, spare: chain }),
    pins: fc.array(fc.record({ agent: fc.constantFrom("", "ada"), model: id }), { maxLength: 2 }),
    ...{ backupChain: maybe(fc.constant("spare")), fleet: lane, project: lane, server: maybe(lane) },
  });
  const request = fc.record({
    model: fc.constantFrom("main", "main", "spare", "a:1", "3", "a:unlisted"),
    agent: maybe(fc.constant("ada")),
    pin: maybe(fc.oneof(id, fc.constant("b:unlisted"))),
    ceilings: fc.array(fc.record({ lane }), { maxLength: 2 }),
  });
  const seen = { kept: 0, withheld: 0 };
  const property = fc.property(setUp, request, fc.subarray(ids), (given, asked, cooling) => {
    const ceilings = [given.fleet, given.project, given.server, ...asked.ceilings.map((each) => each.lane)];
    const lowest = LANES.findIndex((each) => ceilings.includes(each));
    const route = plan(policyOf(given), asked, (m) => (cooling.includes(m.id) ? "cooling_down" : undefined));
    for (const { model, dropped } of route.candidates) {
      const { lane, suspension, priceOutNanos } = given.models[model.id] ?? {};
      const rank = LANES.indexOf(!lane || suspension || priceOutNanos ? "paid" : lane);
      if (!dropped) expect(rank).toBeLessThanOrEqual(lowest);
      if (dropped === "above_ceiling") expect(rank).toBeGreaterThan(lowest);
      if (!dropped || dropped === "above_ceiling") seen[dropped ? "withheld" : "kept"]++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(Math.min(seen.kept, seen.withheld)).toBeGreaterThan(100);
});
