import { execa } from "execa";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { CLIENTS } from "./snippets";

const AWKWARD = `it's-"$(false)"\`false\`\\{file:x}!`;
const textsOf = (client, connection) => CLIENTS[client].snippets(connection).map(({ text }) => text);
const shell = (script, env) =>
  execa("sh", ["-ec", script], { extendEnv: false, env: { PATH: process.env.PATH, ...env } });

test("the SDK and curl snippets get an answer as they stand, whatever the model's name holds", async () => {
  const model = `local:${AWKWARD}`;
  const fleet = await testFleet("sqlite", {
    providers: { local: { wires: ["chat", "messages"] } },
    moreModels: [{ id: model, provider: "local", cost_lane: "local" }],
  });
  for (const client of ["openai", "anthropic", "curl"]) {
    const [setUp, program] = textsOf(client, { url: fleet.url, key: fleet.key, model });
    const run = program ? 'node --input-type=module -e "$PROGRAM"' : "";
    expect((await shell(`${setUp}\n${run}`, { PROGRAM: program })).stdout).toContain("Hello there");
  }
  expect(fleet.local.requests.map(({ json }) => json.model)).toEqual([AWKWARD, AWKWARD, AWKWARD]);
});

test("the coding agents' settings keep a name as text", async () => {
  const connection = { url: "http://127.0.0.1:1", key: "lk_key", model: AWKWARD };
  const claude = `claude() { printenv ANTHROPIC_MODEL; }\n${textsOf("claude-code", connection)}`;
  expect((await shell(claude)).stdout).toBe(AWKWARD);
  expect(parseToml(textsOf("codex", connection)[0]).model).toBe(AWKWARD);
  const [opencode] = textsOf("opencode", connection);
  expect(opencode.match(/\{(env|file):.*?\}/g)).toEqual(["{env:LANEKEEPER_KEY}"]);
  expect(JSON.parse(opencode).model).toBe(`lanekeeper/${AWKWARD}`);
  expect((await shell(`pi() { printf %s "$2"; }\n${textsOf("pi", connection)[1]}`)).stdout).toBe(
    `lanekeeper/${AWKWARD}`,
  );
});
