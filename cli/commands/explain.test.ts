import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { smallFleet } from "@/tests/support/small-fleet";

test("explain prints the ceiling, the route and a hold in the way", async () => {
  const server = await smallFleet("sqlite");
  await server.api.holds.place.mutate({ scope: "project", project: "docs", reason: "Bill" });
  const { stdout } = await runCli(server, ["explain", "mixed", "--project", "docs"]);
  expect(stdout).toContain("holds project docs (Bill)");
  expect(stdout).toContain('The ceiling is free, set by the project "docs".');
  expect(stdout).toMatch(/1 +box:local.*\n2 +box:free/);
  expect(stdout).toMatch(/box:paid +paid +It is paid, above the free ceiling/);
});
