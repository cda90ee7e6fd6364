import { expect, test } from "vitest";
import { newId } from "@/server/db/ids";
import { runCli } from "@/tests/support/cli";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";

test("prints crossings newest first, for a project and past one page", async () => {
  const fleet = await testFleet("sqlite", { ceiling: "free" });
  const json = async (...args) => JSON.parse((await runCli(fleet, ["crossings", "--json", ...args])).stdout);
  expect((await runCli(fleet, ["crossings"])).stdout).toBe("No crossings.");

  fleet.local.will(fails(500));
  await (await fleet.chat()).text();
  const [stored] = await fleet.crossings();
  const older = Array.from({ length: 1200 }, (_, ms) => ({ ...stored, id: newId(ms), project: "app" }));
  await fleet.prisma.crossing.createMany({ data: older });

  expect(await json("--project", "docs")).toMatchObject([
    {
      outcome: "blocked",
      fromModel: "local:m",
      fromLane: "local",
      toModel: "paid:m",
      toLane: "paid",
      cause: "server_error",
      project: "docs",
      agent: "ada",
    },
  ]);
  expect((await json("--limit", "1100")).map(({ id }) => id)).toEqual(
    [...older, stored]
      .map(({ id }) => id)
      .reverse()
      .slice(0, 1100),
  );
  expect((await runCli(fleet, ["crossings", "--limit", "1"])).stdout).toMatch(
    /blocked +local:m \(local\) +paid:m \(paid\)/,
  );
});

test("a misspelt project is an error, not an empty history", async () => {
  const { exitCode, stderr } = await runCli(await testFleet("sqlite"), ["crossings", "--project", "dcos"]);
  expect(exitCode).not.toBe(0);
  expect(stderr).toContain("dcos");
});
