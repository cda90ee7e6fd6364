import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testServer } from "@/tests/support/server";

test.for([
  ["1,500", "Pacific/Auckland", "1,500"],
  ["1500", "Pacific/Aukland", "is not a time zone"],
])("a budget of %s with the zone %s is refused, and changes neither", async ([budget, zone, cause]) => {
  const server = await testServer("sqlite");
  const result = await runCli(server, [
    "fleet",
    "set",
    "--budget",
    budget,
    "--per",
    "month",
    "--time-zone",
    zone,
  ]);
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(cause) });
  expect(await server.api.budgets.fleet.query()).toMatchObject({ budget: null, timeZone: "UTC" });
});
