import { expect, test } from "vitest";
import { checkPatch } from "@/server/registry/check-patch";
import { mergePatch } from "@/server/registry/merge-patch";
import { fromRows } from "@/server/registry/rows";
import { readRegistryFile } from "./read-registry-file";
import { Source } from "./source";

function read(text) {
  const before = fromRows({
    executors: [],
    tools: [],
    providers: [],
    models: [],
    chains: [],
    fleet: { backupChain: null },
  });
  const { patch, refusal } = readRegistryFile(new Source(text));
  const after = mergePatch(before, patch, "2027-01-01", "");
  const refused = refusal(checkPatch(before, patch, after));
  if (refused) throw new Error(refused);
  return after;
}

const model = (fields) => `models:\n  - id: ollama:m\n    ${fields}\n`;
const provider = (fields) => `providers:\n  ollama:\n    ${fields}\n`;

test.each([
  [model("cost_lane: fre"), 'cost_lane: The lane must be local, free or paid, not "fre".'],
  [model("cost_lnae: free"), '"cost_lnae" is not a field. Did you mean cost_lane?'],
  [model("price_in: -1"), "price_in: The input price must be US dollars"],
  [model("price_out: cheap"), "price_out: The output price must be US dollars"],
  [model("price_in: 1,25"), "price_in:"],
  [model("context_window: 131.072"), "context_window:"],
  [
    model("verified_at: 01/02/2027"),
    "verified_at: The date of verification must be a date written year first",
  ],
  [model("verified_at: 2027-02-30"), "verified_at:"],
  [model("provider: groq"), 'The provider is "groq", but the id ollama:m starts with ollama.'],
  [model("id: ollama:n"), 'The key "id" is a duplicate: line 2 has it too.'],
  ["models:\n  - id: ollama:m\n  - id: ollama:m", "ollama:m is a duplicate: line 2 has it too."],
  ["models:\n  - id: ollama:m\n  - cost_lane: free", "This model has no id."],
  ["models:\n  - id: ollama:m\n  - id: antropic:m", "No provider is named antropic. Did you mean anthropic?"],
  ["tiers:\n  1:\n    - ollama:gone", "The chain tier-1 lists ollama:gone, which is not in the registry."],
  ["tiers: { 1: [] }\nchains:\n  tier-1: []", "tier-1 is a duplicate: line 1 has it too."],
  ["models: [{ id: 'ollama:m' }]\nchains:\n  ollama:m: []", "A chain cannot be named ollama:m"],
  ["chains:\n  a: { aliases: [x] }\n  b: { aliases: [x] }", "x is also an alias of a."],
  ["\n\nbackup_chain: gone", "The backup chain would be gone"],
  ["\nproviders:\n  box: { rpm: 1 }", "The new provider box needs an address"],
  [provider("base_url: localhost:8000"), "base_url: The address must be an http or https URL"],
  [provider("base_url: http://127.0.0.1/v1/chat/completions"), "base_url: The address must stop before"],
  [provider("api_key_env: LANEKEEPER_SECRET"), "api_key_env: A LANEKEEPER_ setting cannot"],
  ["models: []\n---\nmodels: []", "A second YAML document starts here."],
  ["models:\n  - id: ollama:m\n\tcost_lane: free", "This cannot be read as YAML or JSON"],
])("refuses %j with its line and cause", (text, cause) => {
  expect(() => read(text)).toThrow(`line 3: ${cause}`);
});

test.each([
  "base_url: https://me:hunter2@127.0.0.1/v1",
  "base_url: http://127.0.0.1/v1?api_key=hunter2",
  "api_key_env: gsk_hunter2",
  "api_key: hunter2",
  "api_key: [hunter2",
])("refuses %j without repeating the credential", (line) => {
  expect(() => read(provider(line))).toThrow(/^The file has a problem(?![\s\S]*hunter2)/);
});

test("lists every problem at once, in the order of the file", () => {
  const text = `tiers: { 1: [ollama:x] }\n${model("cost_lane: gratis\n    rpm: 0\n    rpm: -1")}`;
  expect(() => read(text)).toThrow(
    /^The file has 4 problems.*\nline 1: .*\nline 4: .*\nline 6: .*\nline 6: .*$/,
  );
});

const CLEAN = model(
  "cost_lane: free\n    price_in: 0.5\n    context_window: 8192\n    verified_at: 2027-01-02",
);

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["letter case and spaces", CLEAN.replace("free", '" Free "')],
  ["a provider in capitals", `${CLEAN}    provider: " Ollama "`],
  ["the day before the month's name", CLEAN.replace("2027-01-02", "2 Jan 2027")],
  ["the month's name before the day", CLEAN.replace("2027-01-02", "January 2, 2027")],
  ["document markers", `---\n${CLEAN}---\n`],
  ["an empty row", `${CLEAN}  -\n`],
  [
    "other spellings",
    CLEAN.replace("0.5", "$.50").replace("8192", "8,192").replace("2027-01-02", "2027/1/2"),
  ],
  ["a merge key", `x-free: &free { cost_lane: free }\n${CLEAN.replace("cost_lane: free", "<<: *free")}`],
  [
    "JSON",
    '{"models":[{"id":"ollama:m","cost_lane":"free","price_in":5e-1,"context_window":8192,"verified_at":"2027-01-02T09:00:00Z"}]}',
  ],
])("reads a file with %s like a clean one", (_, text) => {
  expect([...read(text).models]).toMatchObject([
    ["ollama:m", { lane: "free", priceIn: "0.50", contextWindow: 8192, verifiedOn: "2027-01-02" }],
  ]);
});

const levels = Array.from({ length: 40 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);

test.each([
  ["empty", "# nothing\n", "The file is empty."],
  ["too large", "#".repeat(8 * 2 ** 20 + 1), "at most 8 MB"],
  ["too deep", `models: ${"[".repeat(5000)}`, /depth/i],
  ["too large once its aliases are expanded", ["x-0: &a0 [a]", ...levels].join("\n"), "counting each alias"],
  ["wrong throughout", `models:\n${"  - id: x\n".repeat(5000)}`, "…and more."],
])("refuses a file that is %s", (_, text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
