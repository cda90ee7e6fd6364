import { expect, test } from "vitest";
import { testHub } from "@/tests/support/hub";
import { BUILT_CLI } from "@/tests/support/server-process";
import { workspace } from "./workspace";

const [NODE, CLI] = BUILT_CLI;

test.each([
  ["Claude Code", ["claude", "--model", "main", "--print", "Hello"]],
  ["Codex", ["codex", "exec", "--skip-git-repo-check", "Hello"]],
])("lanekeeper run takes %s to the gateway, past its own key", { timeout: 180_000 }, async (_, command) => {
  const fleet = await testHub("sqlite", { chain: ["paid:m", "free:m"] });
  const space = workspace();
  space.write(".codex/config.toml", 'model = "main"\nmodel_provider = "openai"\n');
  space.write(".codex/auth.json", { OPENAI_API_KEY: "sk-own" });
  const env = { LANEKEEPER_URL: fleet.url, LANEKEEPER_KEY: fleet.key, ANTHROPIC_API_KEY: "sk-own" };
  const { exitCode, all } = await space.run(NODE, [CLI, "run", "--ceiling", "free", "--", ...command], env);
  expect({ exitCode, all }).toEqual({
    exitCode: 0,
    all: expect.stringMatching(/Hello there.*1 free, 0 paid/s),
  });
  expect(fleet.paid.connections).toBe(0);
});
