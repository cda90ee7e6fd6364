import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testFleet } from "@/tests/support/fleet";
import { answers } from "@/tests/support/mock-provider";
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

test("a ceiling and a budget are set together or not at all, and show says what is spent", async () => {
  const fleet = await testFleet("sqlite", { ceiling: "free", models: { paid: { max_output_tokens: 100 } } });
  const set = (...args) => runCli(fleet, ["project", "set", "docs", "--json", ...args]);
  const refusals = await Promise.all([
    set("--ceiling", "paid", "--budget", "-5", "--per", "day"),
    set("--ceiling", "paid", "--budget", "1,50", "--per", "day"),
    set("--ceiling", "paid", "--budget", "5"),
  ]);
  expect(refusals.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining("A budget must be US dollars, zero or more"),
    expect.stringContaining("Did you mean 1.50 or 150?"),
    expect.stringContaining("--budget needs --per"),
  ]);
  expect(fleet.policy.current.projects.get("docs")).toMatchObject({ ceiling: "free", budgets: [] });

  await set("--ceiling", "paid", "--budget", "$1,000.50", "--per", "month");
  fleet.paid.will(answers("Hi", { prompt_tokens: 1000, completion_tokens: 100 }));
  await fleet.chat({ model: "paid:m" });
  expect(JSON.parse((await runCli(fleet, ["project", "show", "docs", "--json"])).stdout)).toMatchObject({
    ceiling: "paid",
    spentUsd: "0.0012",
    reservedUsd: "0.00",
    budget: { limitUsd: "1000.50", per: "month", spentUsd: "0.0012" },
  });
  expect(JSON.parse((await set("--budget", "unlimited")).stdout)).toMatchObject({
    ceiling: "paid",
    budget: null,
  });

  const all = await runCli(fleet, [
    "fleet",
    "set",
    "--budget",
    "9",
    "--per",
    "total",
    "--time-zone",
    "asia/tokyo",
  ]);
  expect(all.stdout).toMatch(/\$9.00 in total, of which \$0.0012 is spent so far.*Asia\/Tokyo/s);
});
