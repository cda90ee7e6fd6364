import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testFleet } from "@/tests/support/fleet";

test("an option after the command is refused, unless -- has given it to the command", async () => {
  const fleet = await testFleet("sqlite");
  const cli = (...args) => runCli(fleet, args, { env: { LANEKEEPER_KEY: fleet.key } });
  const refusal = (flag) => ({ exitCode: 1, stderr: expect.stringContaining(`${flag} comes after`) });
  expect(await cli("run", "echo", "--ceiling", "free")).toMatchObject(refusal("--ceiling"));
  expect(await cli("worker", "echo", "--timeout=5m")).toMatchObject(refusal("--timeout"));
  expect(await fleet.prisma.run.count()).toBe(0);
  expect(await cli("run", "--", "echo", "--budget")).toMatchObject({ exitCode: 0, stdout: "--budget" });
});
