import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { smallFleet } from "@/tests/support/small-fleet";

test("project set creates a missing project as free, says so, and leaves an existing ceiling alone", async () => {
  const server = await smallFleet("sqlite");
  const project = async (...args) => (await runCli(server, ["project", ...args])).stdout;
  expect(await project("set", "web")).toContain("Created the project with the ceiling free.");
  expect(await project("set", "web", "--ceiling", "Local")).toContain("from free to local");
  expect(await project("set", "web")).toContain("Nothing was changed.");
  expect(JSON.parse(await project("show", "web", "--json"))).toMatchObject({
    name: "web",
    ceiling: "local",
    spentUsd: "0.00",
  });
});

test("project set refuses an empty ceiling, as an unset shell variable gives", async () => {
  const server = await smallFleet("sqlite");
  const run = await runCli(server, ["project", "set", "web", "--ceiling", ""]);
  expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("is not a lane") });
  expect(await server.prisma.project.count()).toBe(1);
});
