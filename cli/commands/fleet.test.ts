import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { person, withToken } from "@/tests/support/people";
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

test("an operator, who may lower the budget but not move the zone, changes neither", async () => {
  const server = await testServer("sqlite");
  const { token } = await withToken(server, await person(server, "operator"));
  const args = ["fleet", "set", "--budget", "0", "--time-zone", "Pacific/Auckland"];
  expect((await runCli(server, args, { env: { LANEKEEPER_TOKEN: token } })).exitCode).toBe(1);
  expect(await server.api.budgets.fleet.query()).toMatchObject({ budget: null, timeZone: "UTC" });
});
