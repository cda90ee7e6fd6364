import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { smallFleet } from "@/tests/support/small-fleet";

test("a hold is placed on an agent by its name alone, listed and released", async () => {
  const server = await smallFleet("sqlite");
  const hold = async (...args) => (await runCli(server, ["hold", ...args])).stdout;
  const placed = JSON.parse(
    await hold("place", "--agent", "writer", "--reason", "Looping", "--drain", "--for", "2h", "--json"),
  );
  expect(placed).toMatchObject({ scope: "agent", project: "docs", mode: "drain" });
  expect(Date.parse(placed.expiresAt) - Date.parse(placed.placedAt)).toBe(7_200_000);
  expect(await hold("list")).toContain(placed.id);
  expect(await hold("release", placed.id)).toBe("The hold on agent docs/writer is released.");
  expect(await hold("release", placed.id)).toContain("was already released");
  expect(await hold("list")).toBe("No holds.");
  expect(await hold("list", "--all")).toContain("released by");
});

test.each([
  [[], "Say what to hold"],
  [["--fleet", "--project", "docs"], "cannot be used with"],
  [["--project", "docs", "--agent", ""], "cannot be empty"],
  [["--fleet", "--for", "2"], "Add a unit"],
])("hold place %j places nothing and says why", async (args, message) => {
  const server = await smallFleet("sqlite");
  const run = await runCli(server, ["hold", "place", "--reason", "Why", ...args]);
  expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(await server.prisma.hold.count()).toBe(0);
});
