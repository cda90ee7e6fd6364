import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testServer } from "@/tests/support/server";
import { scratchFolder } from "@/tests/support/storage";

test("a file is previewed, applied, curated and exported from the command line", async () => {
  const server = await testServer("sqlite");
  const file = join(scratchFolder(), "registry.yaml");
  writeFileSync(file, "models: [{ id: 'ollama:small' }]");
  const json = async (...args) => JSON.parse((await runCli(server, [...args, "--json"])).stdout);

  expect((await runCli(server, ["import", file])).stdout).toContain("1 model: 0 local, 0 free, 1 paid.");
  expect(await json("model", "list")).toEqual([]);
  await runCli(server, ["import", file, "--apply"]);
  expect(await json("model", "list")).toMatchObject([
    { id: "ollama:small", lane: null, effectiveLane: "paid" },
  ]);
  expect(
    await json("model", "set", "ollama:small", "--lane", "Local", "--executor", "builder"),
  ).toMatchObject([{ lane: "local", effectiveLane: "local", preferredExecutor: "builder" }]);

  writeFileSync(file, "providers: { ollama: { base_url: 'http://127.0.0.1:9001/v1' } }");
  expect((await runCli(server, ["import", file])).stdout).toContain("add --reconfirm");
  expect((await json("import", file, "--apply", "--reconfirm")).lanes.local).toBe(1);
  expect((await json("export")).models).toMatchObject([{ id: "ollama:small", cost_lane: "local" }]);

  expect(await runCli(server, ["model", "set", "ollama:smal", "--lane", "free"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Did you mean ollama:small?"),
  });
});
