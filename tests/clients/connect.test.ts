import { expect, test } from "vitest";
import { CLIENTS } from "@/components/connect/snippets";
import { testFleet } from "@/tests/support/fleet";
import { workspace } from "./workspace";

test.each([
  ["claude-code", "--print"],
  ["codex", "exec --skip-git-repo-check", ".codex/config.toml"],
  ["opencode", "run", "project/opencode.json"],
  ["pi", "--print", ".pi/agent/models.json"],
])(
  "%s gets an answer with the Connect page's snippets",
  { timeout: 180_000 },
  async (client, flags, file) => {
    const { url, key } = await testFleet("sqlite");
    const snippets = CLIENTS[client].snippets({ url, key, model: "main" });
    const space = workspace();
    if (file) space.write(file, snippets[0].text);
    const { all } = await space.run("sh", ["-c", `${snippets.at(-1).text} ${flags} Hi`]);
    expect(all).toContain("Hello there");
  },
);
