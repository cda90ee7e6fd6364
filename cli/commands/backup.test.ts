import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { seal } from "@/server/access/sealing";
import { runCli } from "@/tests/support/cli";
import { mockProvider, testFleet } from "@/tests/support/fleet";
import { testServer } from "@/tests/support/server";
import { scratchFolder } from "@/tests/support/storage";

test("a running server's backup restores with its secret, and is refused without it", async () => {
  const fleet = await testFleet("sqlite");
  const { secret } = fleet.core.config;
  await fleet.prisma.provider.update({
    where: { name: "free" },
    data: { apiKeySealed: seal(secret, "sk-1") },
  });
  await fleet.api.webhooks.create.mutate({ name: "pager", url: (await mockProvider()).url });
  const folder = scratchFolder();
  const [file, direct, data] = ["fetched", "direct", "data"].map((name) => join(folder, name));
  const [fetched, read] = await Promise.all([
    runCli(fleet, ["backup", file]),
    runCli(fleet, ["backup", direct, "--data", fleet.storage.data, "--json"]),
  ]);
  expect(fetched.stdout).toContain("Keep a copy of LANEKEEPER_SECRET");
  expect(JSON.parse(read.stdout)).toMatchObject({ storedCredentials: 3 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const hidden of [secret, "sk-1", fleet.key])
    expect(String(gunzipSync(readFileSync(file)))).not.toContain(hidden);

  const [again, withoutSecret] = await Promise.all([
    runCli(fleet, ["backup", file]),
    runCli(fleet, ["restore", file, "--data", data]),
  ]);
  expect(again.stderr).toContain("already exists");
  expect(withoutSecret).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("--lost-secret") });
  expect(readdirSync(folder).sort()).toEqual(["direct", "fetched"]);

  const env = { LANEKEEPER_SECRET: secret };
  const [restored, anyway] = await Promise.all([
    runCli(fleet, ["restore", file, "--data", data], { env }),
    runCli(fleet, ["restore", direct, "--data", join(folder, "other"), "--lost-secret"]),
  ]);
  expect(restored.exitCode).toBe(0);
  expect(anyway.stdout).toContain("Enter 3 of its credentials again");
  const withoutEnv = { storage: { data, env: {} } };
  await expect(testServer("sqlite", withoutEnv)).rejects.toThrow(
    /^2 of the stored credentials.*--lost-secret/,
  );
  const forced = await testServer("sqlite", { ...withoutEnv, lostSecret: true });
  expect(forced.logs).toContainEqual(expect.objectContaining({ unreadable: ["free", "pager"] }));
  await forced.close();
  const { url } = await testServer("sqlite", { storage: { data, env } });
  expect((await fleet.chat({ model: "free:m" }, { url })).status).toBe(200);
  expect(fleet.free.requests[0].headers.authorization).toBe("Bearer sk-1");
});

test("a file that is no backup makes no data folder", async () => {
  const [file, data] = ["notes.gz", "data"].map((name) => join(scratchFolder(), name));
  writeFileSync(file, gzipSync('{"hello": 1}\n'));
  const { exitCode, stderr } = await runCli({}, ["restore", file, "--data", data]);
  expect([exitCode, stderr]).toEqual([
    1,
    `lanekeeper: ${file} is not a Lanekeeper backup. Nothing was written.`,
  ]);
  expect(existsSync(data)).toBe(false);
});

test.for(["backup", "restore", "reset-password"])(
  "%s refuses a folder and a PostgreSQL URL at once",
  async (command) => {
    const env = { LANEKEEPER_DATABASE_URL: "postgresql:///unused?host=/nowhere" };
    const folder = scratchFolder();
    const { exitCode, stderr } = await runCli({}, [command, join(folder, "file"), "--data", folder], { env });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("Leave out one of them")]);
  },
);
