import { chmodSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "@/tests/support/cli";
import { testFleet } from "@/tests/support/fleet";
import { hangs } from "@/tests/support/mock-provider";
import { person } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { serverProcess } from "@/tests/support/server-process";

test("a second server on one folder is refused and settles nothing, while a visitor is let in", async () => {
  const fleet = await testFleet("sqlite", { chain: ["paid:m"] });
  const { data } = fleet.storage;
  const { email } = await person(fleet, "owner");
  fleet.paid.will(hangs());
  fleet.chat().catch(() => {});
  await expect.poll(() => fleet.paid.open).toBe(1);

  await expect(testServer("sqlite", { storage: fleet.storage })).rejects.toThrow("already running");
  const second = await runCli(fleet, ["serve", "--port", "0", "--data", data]);
  expect(second.exitCode).toBe(1);
  expect(second.stderr).toContain(`already running on the data folder ${data}`);
  expect((await runCli(fleet, ["reset-password", email, "--data", data])).exitCode).toBe(0);
  expect(await fleet.calls()).toMatchObject([{ outcome: "running" }]);
});

test("a killed server's lock blocks no start, and files that others could read become private", async () => {
  const killed = await serverProcess("sqlite");
  const { data } = killed.storage;
  const modes = () =>
    Object.fromEntries(readdirSync(data).map((name) => [name, statSync(join(data, name)).mode & 0o777]));
  const database = ["lanekeeper.db", "lanekeeper.db-shm", "lanekeeper.db-wal"];
  const allPrivate = Object.fromEntries(
    [...database, "lanekeeper.db-lock", "secret"].map((name) => [name, 0o600]),
  );
  await killed.api.projects.set.mutate({ name: "docs", ceiling: "free" });
  expect(modes()).toEqual(allPrivate);
  await killed.stop("SIGKILL");

  for (const name of database) chmodSync(join(data, name), 0o644);
  const next = await testServer("sqlite", { storage: killed.storage });
  expect(await next.prisma.project.count()).toBe(1);
  expect(modes()).toEqual(allPrivate);
});
