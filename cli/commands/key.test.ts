import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { smallFleet } from "@/tests/support/small-fleet";

test("a key is created, listed and revoked", async () => {
  const server = await smallFleet("sqlite");
  const made = await runCli(server, ["key", "create", "--project", "docs", "--agent", "editor", "--json"]);
  const { id, key } = JSON.parse(made.stdout);
  expect(await server.keys.find(key)).toMatchObject({ keyId: id, agent: "editor" });
  expect((await runCli(server, ["key", "list"])).stdout).toContain(id);
  expect((await runCli(server, ["key", "revoke", id])).stdout).toBe(`Revoked the key ${id}.`);
  expect(await server.keys.find(key)).toBeUndefined();
});
