import { load } from "js-yaml";
import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testServer } from "@/tests/support/server";

const FILE = `
providers: { gh: { retired: true } }
models:
  - { id: "ollama:q", cost_lane: local, capability: local }
  - { id: "ollama:q:cloud", cost_lane: local, price_in: 0.25, context_window: 8000 }
  - { id: "gh:m" }
tiers: { 1: ["gh:m", "ollama:q"], 2: ["ollama:q"] }
special: { judge_default: "gh:m" }
chains: { coder: ["ollama:q", "gh:m"] }
`;

test("the model_registry format has only models, tiers and special, with lanes as they are in effect", async () => {
  const server = await testServer("sqlite");
  await server.api.registry.applyImport.mutate({ text: FILE });
  const { stdout } = await runCli(server, ["export", "--format", "model_registry"]);
  const blank = {
    status: "active",
    cost_lane: "paid",
    price_in: null,
    price_out: null,
    context_window: null,
  };
  expect(load(stdout)).toEqual({
    version: 1,
    models: [
      { ...blank, id: "gh:m", provider: "gh", tiers: [1], status: "deprecated" },
      {
        ...blank,
        id: "ollama:q",
        provider: "ollama",
        tiers: [1, 2],
        capability: "local",
        cost_lane: "local",
      },
      { ...blank, id: "ollama:q:cloud", provider: "ollama", tiers: [], price_in: 0.25, context_window: 8000 },
    ],
    tiers: { 1: ["gh:m", "ollama:q"], 2: ["ollama:q"] },
    special: { judge_default: "gh:m" },
  });
  expect(stdout).toContain("\ntiers:\n  1:\n");
  const json = await runCli(server, ["export", "--format", "model_registry", "--json"]);
  expect(JSON.parse(json.stdout)).toEqual(load(stdout));
});
