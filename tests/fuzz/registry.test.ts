import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { checkPatch } from "@/server/registry/check-patch";
import { exportRegistry } from "@/server/registry/file/export-registry";
import { mergePatch } from "@/server/registry/merge-patch";
import { readImport } from "@/server/registry/read-import";
import { fromRows } from "@/server/registry/rows";
import { damaged, mutated, runs, spoiledEverywhere, unlessRefused } from "./fuzz";

const TODAY = "2027-01-01";
const EMPTY = fromRows({
  providers: [],
  models: [],
  chains: [],
  executors: [],
  tools: [],
  fleet: { backupChain: null },
});

const OURS = {
  version: 1,
  providers: {
    rack: { base_url: "http://rack.invalid/v1", own_hardware: true, wires: ["chat"], api_key_env: "KEY" },
  },
  models: [
    { id: "rack:small", provider: "rack", cost_lane: "local", evidence: "Ours", verified_at: "2026-12-01" },
    { id: "rack:large", cost_lane: "paid", price_in: 0.15, price_out: 15, context_window: 8192, rpm: 5 },
  ],
  tiers: { 1: ["rack:large"] },
  chains: {
    main: { models: ["rack:small", "rack:large"], aliases: ["gpt-*"], retries: 1, delivery: "whole" },
  },
  executors: { coder: { description: "Codes" } },
  tools: { grep: { risk: "low" } },
};

const LITELLM = {
  model_list: [
    {
      model_name: "a",
      litellm_params: {
        model: "openai/m",
        api_base: "https://one.invalid/v1",
        api_key: "os.environ/ONE",
        rpm: 5,
      },
      model_info: { input_cost_per_token: 1e-6, output_cost_per_token: 2e-6, max_tokens: 100, mode: "chat" },
    },
    { model_name: "b", litellm_params: { model: "ollama/q:8b", order: 1, timeout: 30 } },
    { model_name: "c", litellm_params: { model: "azure/mine", litellm_credential_name: "shared" } },
  ],
  credential_list: [{ credential_name: "shared", credential_values: { api_base: "https://two.invalid" } }],
  router_settings: {
    num_retries: 3,
    model_group_alias: { x: "a" },
    fallbacks: [{ a: ["b"] }, { "*": ["c"] }],
  },
  litellm_settings: { default_fallbacks: ["b"], request_timeout: 60 },
};

const YAML_SIGNS = [
  "",
  "\n",
  "\t",
  "  ",
  ": ",
  "- ",
  "? ",
  "&a ",
  "*a",
  "<<: ",
  "!!map ",
  "|",
  "---\n",
  "{{X}}",
  ...'[]{}"#\0',
];

/** Undefined for a file that is refused. */
function imported(text) {
  return unlessRefused(() => {
    const { patch, refusal } = readImport({ text }, EMPTY, TODAY);
    const after = mergePatch(EMPTY, patch, TODAY, "secret");
    return refusal(checkPatch(EMPTY, patch, after)) ? undefined : after;
  });
}

test.each([
  ["registry", OURS],
  ["LiteLLM", LITELLM],
])("any %s file is refused with a reason, or gives a registry that survives an export", (_, sample) => {
  const files = fc.oneof(
    mutated(sample).map((file) => JSON.stringify(file)),
    damaged(dump(sample), YAML_SIGNS).map(String),
  );
  let acceptedCount = 0;
  const property = fc.property(files, fc.boolean(), (text, asJson) => {
    const registry = imported(text);
    if (!registry) return;
    acceptedCount++;
    const exported = exportRegistry(registry, "lanekeeper", asJson);
    const again = imported(exported);
    expect(again && exportRegistry(again, "lanekeeper", asJson)).toBe(exported);
  });
  fc.assert(property, runs(400));
  for (const file of spoiledEverywhere(sample)) expect(() => imported(JSON.stringify(file))).not.toThrow();
  expect(acceptedCount).toBeGreaterThan(50);
});
