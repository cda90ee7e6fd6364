import { startLanekeeper } from "../support/lanekeeper.mjs";
import { SUBJECT_CORE } from "../support/processes.mjs";
import { verifyLedger } from "./verify-ledger.mjs";
import { WORKLOADS } from "./workloads.mjs";

function registryFor(mockUrl) {
  const ids = [...new Set(WORKLOADS.flatMap(({ chain }) => chain)), "slow:free"];
  const model = (id) => {
    const [provider, lane] = id.split(":");
    return { id, provider, cost_lane: lane, ...(lane === "paid" && { price_in: 3, price_out: 15 }) };
  };
  return {
    version: 1,
    providers: Object.fromEntries(
      ["plain", "stream", "paced", "slow", "down"].map((name) => [name, { base_url: `${mockUrl}/${name}` }]),
    ),
    models: ids.map(model),
    chains: Object.fromEntries(
      WORKLOADS.map(({ id, chain }) => [id, { models: chain, retries: 0, cooldown_s: 0 }]),
    ),
  };
}

/** Lanekeeper with a registry, a project and an agent key, on one core. */
export async function startSubject(mockUrl, options) {
  const server = await startLanekeeper({ core: SUBJECT_CORE, ...options });
  await server.mutate("registry.applyImport", { text: JSON.stringify(registryFor(mockUrl)) });
  const keys = {};
  for (const { id } of WORKLOADS) {
    await server.mutate("projects.set", { name: id, ceiling: "paid" });
    keys[id] = (await server.mutate("keys.create", { project: id, agent: "load" })).key;
  }
  await server.mutate("budgets.set", { project: "paid", budget: { limitUsd: "1000000", per: "day" } });
  await server.useOnce();
  return {
    ...server,
    request: ({ id, body }) => ({
      path: "/v1/chat/completions",
      headers: { authorization: `Bearer ${keys[id]}` },
      body: JSON.stringify({ model: id, ...body }),
    }),
    verifyLedger: (seen) => verifyLedger(server, seen),
  };
}
