import { testServer } from "./server";

const REGISTRY = `
version: 1
providers:
  box: { base_url: "http://127.0.0.1:9/v1" }
models:
  - { id: "box:local", provider: box, cost_lane: local }
  - { id: "box:free", provider: box, cost_lane: free }
  - { id: "box:paid", provider: box, cost_lane: paid }
  - { id: "box:new", provider: box }
chains:
  mixed: { models: ["box:local", "box:free", "box:paid"] }
  best: { models: ["box:paid"] }
`;

/** A server with a model in each lane and an uncurated one, and the project `docs` (free) with its agent `writer`. */
export async function smallFleet(dialect, { start = testServer, ...options } = {}) {
  const server = await start(dialect, options);
  await server.api.registry.applyImport.mutate({ text: REGISTRY });
  await server.api.projects.set.mutate({ name: "docs", ceiling: "free" });
  const key = await server.api.keys.create.mutate({ project: "docs", agent: "writer" });
  return { ...server, key };
}
