import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mergePatch } from "@/server/registry/merge-patch";
import { readImport } from "@/server/registry/read-import";
import { fromRows } from "@/server/registry/rows";
import { runCli } from "@/tests/support/cli";
import { MESSAGES, mockProvider } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { scratchFolder } from "@/tests/support/storage";

const EMPTY = fromRows({
  providers: [],
  models: [],
  chains: [],
  executors: [],
  tools: [],
  fleet: { backupChain: null },
});
const SECRET = "sk-literal-0123456789";

function read(text, answers, before = EMPTY) {
  const { patch, review } = readImport({ text, ...answers }, before, "2027-01-01");
  const after = mergePatch(before, patch, "2027-01-01", "secret");
  const [providers, models, chains] = [after.providers, after.models, after.chains].map(Object.fromEntries);
  return { after, providers, models, chains, review };
}

const deployment = (group, model, params = "", info = "") =>
  `  - { model_name: "${group}", litellm_params: { model: "${model}", ${params} }, model_info: { ${info} } }\n`;
const config = (deployments, rest = "") => `model_list:\n${deployments.join("")}${rest}`;

test("groups and their fallbacks become chains, through cycles, stars and empty lists", () => {
  const groups = ["a", "b", "c", "alone", "other"].map((name) => deployment(name, `groq/${name}`));
  const { chains, review } = read(
    config(
      [
        ...groups,
        deployment("a", "groq/first", "order: 1"),
        deployment("vectors", "groq/v", "", "mode: embedding"),
      ],
      `router_settings:
  num_retries: 3
  model_group_alias: { gpt-4: a }
  fallbacks: [{ a: [b, c, gone] }, { b: [other, a] }, { alone: [] }, { "*": [c] }]
  context_window_fallbacks: [{ alone: [a] }]`,
    ),
  );
  const order = (name) => chains[name].models.join(" ").replaceAll("groq:", "");
  expect(["a", "b", "c", "alone", "vectors"].map(order)).toEqual([
    "first a b other c",
    "b other c first a",
    "c",
    "alone",
    "v",
  ]);
  expect(chains.a).toMatchObject({ retries: 3, aliases: ["gpt-4"] });
  expect(review.leftBehind.join("\n")).toMatch(
    /Load balancing.*: a\.\n.*no group: gone\.\n.*context_window_fallbacks/,
  );
});

test("each address and credential is one provider, and none that exists is moved", () => {
  const text = config([
    deployment("a", "gpt-4o", "api_key: os.environ/ONE"),
    deployment("b", "openai/gpt-4o", "api_key: {{ ONE }}"),
    deployment("c", "openai/gpt-4o", "api_key: os.environ/TWO"),
    deployment("d", "openai/m/x", "api_base: 'https://api.example.com/v1/', api_key: none"),
    deployment("e", "ollama_chat/q:8b", "api_base: 'http://rack:11434'"),
    deployment("f", "azure/mine", "api_base: {{AZURE_BASE}}"),
    deployment("My Modèl", "bedrock/x"),
    deployment("groq/*", "groq/*"),
  ]);
  const before = read("providers: { ollama: {} }").after;
  const { providers, chains, review, after } = read(text, {}, before);
  expect(
    Object.entries(providers).map(([name, { baseUrl, apiKeyEnv }]) => [name, baseUrl, apiKeyEnv]),
  ).toEqual([
    ["ollama", before.providers.get("ollama").baseUrl, null],
    ["openai", "https://api.openai.com/v1", "ONE"],
    ["openai-2", "https://api.openai.com/v1", "TWO"],
    ["example", "https://api.example.com/v1", null],
    ["ollama-2", "http://rack:11434/v1", null],
    ["azure", null, null],
    ["bedrock", null, null],
    ["groq", "https://api.groq.com/openai/v1", null],
  ]);
  expect(chains).toMatchObject({ d: { models: ["example:m/x"] }, "My-Model": { models: ["bedrock:x"] } });
  expect(review.placeholders).toEqual(["AZURE_BASE", "ONE"]);
  for (const cause of [
    "takes it from AZURE_BASE",
    "must ask for My-Model",
    "wildcard groq/*",
    "GROQ_API_KEY",
  ])
    expect(review.leftBehind.join("\n")).toContain(cause);
  expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`, {}, after).after).toEqual(after);
});

test("no lane is assigned until it is confirmed, and a fallback from free to paid is pointed out", () => {
  const priced = "input_cost_per_token: 3.9e-08, output_cost_per_token: 0.0000025";
  const text = config(
    [
      deployment("cheap", "openrouter/m:free", "", priced),
      deployment("dear", "openrouter/m", "", priced),
      deployment("zero", "groq/z", "input_cost_per_token: 0, output_cost_per_token: 0"),
      deployment("home", "ollama/q", "api_base: 'http://rack:11434'"),
    ],
    "litellm_settings: { fallbacks: [{ cheap: [dear] }, { zero: [home] }] }",
  );
  const { models, review } = read(text);
  expect(Object.values(models).map(({ lane }) => lane)).toEqual([null, null, null, null]);
  expect(models).toMatchObject({
    "openrouter:m": { priceIn: "0.039", priceOut: "2.50" },
    "groq:z": { priceIn: null },
  });
  expect(review).toMatchObject({
    lanes: [
      { id: "openrouter:m:free", lane: "free" },
      { id: "ollama:q", lane: "local" },
    ],
    hardware: ["ollama"],
    crossings: [{ chain: "cheap", from: "openrouter:m:free", to: ["openrouter:m"] }],
  });

  const confirmed = read(text, { confirm: ["openrouter:m:free"], ownHardware: ["ollama"] });
  expect(confirmed.models).toMatchObject({
    "openrouter:m:free": { lane: "free", priceIn: null },
    "ollama:q": { lane: null },
  });
  expect(confirmed.providers.ollama.ownHardware).toBe(true);
  expect(read(text, {}, confirmed.after).after).toEqual(confirmed.after);
  expect(() => read(text, { confirm: ["openrouter:m"] })).toThrow(
    "no model that looks free or local named openrouter:m",
  );
});

test("a broken file is refused with each line and cause, and without its credentials", () => {
  const text = config([
    deployment("a", "groq/a", "input_cost_per_token: -1"),
    "  - { model_name: b }\n",
    deployment("c", "groq/c", `api_base: "https://me:${SECRET}@example.com", api_key: "${SECRET}é"`),
    deployment("d", "groq/d", "api_key: os.environ/LANEKEEPER_SECRET"),
  ]);
  expect(() => read(text)).toThrow(
    /line 2: input_cost.*\nline 3: .*no model.*\nline 4: api_base.*\nline 4: api_key.*\nline 5: .*LANEKEEPER_/,
  );
  expect(() => read(text)).not.toThrow(SECRET);
});

test("after an import, a client calls a group by its name, and a literal key reaches only its provider", async () => {
  const [server, local, cloud] = [
    await testServer("sqlite"),
    await mockProvider(fails(500)),
    await mockProvider(),
  ];
  const file = join(scratchFolder(), "config.yaml");
  writeFileSync(
    file,
    config(
      [
        deployment("home", "ollama/q", `api_base: "${local.url.replace("/v1", "")}"`),
        deployment("away", "groq/m", `api_base: "${cloud.url}", api_key: ${SECRET}, api_key:${SECRET}`),
      ],
      `litellm_settings: { num_retries: 0, fallbacks: [{ home: [away] }] }\ngeneral_settings: { master_key: ${SECRET} }`,
    ),
  );
  const preview = await runCli(server, ["import", file]);
  expect(preview.stdout).toMatch(
    /master_key.*home: ollama:q -> groq:m.*--confirm ID:\n {2}ollama:q looks local/s,
  );
  const applied = await runCli(server, ["import", file, "--apply", "--confirm", "ollama:q", "--json"]);
  expect(JSON.parse(applied.stdout).lanes).toEqual({ local: 1, free: 0, paid: 1 });
  expect((await runCli(server, ["import", file])).stdout).toContain("The file changes nothing.");

  await server.api.projects.set.mutate({ name: "docs", ceiling: "paid" });
  const { key } = await server.api.keys.create.mutate({ project: "docs" });
  const { headers } = await fetch(`${server.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
    body: JSON.stringify({ model: "home", messages: MESSAGES }),
  });
  expect([headers.get("x-lanekeeper-model"), headers.get("x-lanekeeper-crossings")]).toEqual(["groq:m", "1"]);
  expect([local.requests[0].path, cloud.requests[0].headers.authorization]).toEqual([
    "/v1/chat/completions",
    `Bearer ${SECRET}`,
  ]);
  const { prisma, logs, api } = server;
  const stored = [
    await prisma.auditEntry.findMany(),
    await prisma.provider.findMany(),
    await api.registry.export.query(),
  ];
  expect(JSON.stringify([preview.stdout, applied.stdout, logs, stored])).not.toContain(SECRET);
});

test("a credential written as $NAME is a placeholder, and is not stored", () => {
  const { review, providers } = read(config([deployment("a", "groq/a", "api_key: $BIG_KEY")]));
  expect(review.placeholders).toEqual(["BIG_KEY"]);
  expect(providers.groq).toMatchObject({ apiKeyEnv: "BIG_KEY", apiKeySealed: null });
});
