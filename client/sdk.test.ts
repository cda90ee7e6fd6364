import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { testHub } from "@/tests/support/hub";
import { startProcess } from "@/tests/support/server-process";
import { onBothDatabases, scratchFolder } from "@/tests/support/storage";

/** A project that has the SDK's files and nothing else: not the server, and no other package. */
function projectWithSdk() {
  const project = scratchFolder();
  for (const path of ["package.json", "dist/client.js", "dist/types"])
    cpSync(packagePath(path), join(project, "node_modules", "lanekeeper", path), { recursive: true });
  return project;
}

onBothDatabases("lanekeeper/client", (dialect) => {
  test("ends each task as its handler does, keeps error messages local, and stops for a revoked key", async () => {
    const fleet = await testHub(dialect);
    const titles = ["returns", "waits", "throws", "floods", "loops"];
    const ids = await Promise.all(titles.map((title) => fleet.addTask({ title })));
    const cwd = projectWithSdk();
    const script = `import { endAs, work } from "lanekeeper/client";
      await work(async ({ title }) => {
        if (title === "throws") throw new RangeError("quotes a prompt");
        const loop = {}; loop.loop = loop;
        return { returns: { answer: 42 }, waits: endAs("waiting", 12), floods: "x".repeat(2e7), loops: loop }[title];
      });`;
    writeFileSync(join(cwd, "agent.mjs"), script);
    const env = { LANEKEEPER_URL: fleet.url, LANEKEEPER_KEY: fleet.key };
    const { child } = startProcess([process.execPath, "agent.mjs"], { cwd, env });

    const failed = (cause) => ({ ending: "failed", result: { error: expect.stringMatching(cause) } });
    await expect
      .poll(() => Promise.all(ids.map(fleet.task)))
      .toMatchObject([
        { state: "completed", result: { answer: 42 } },
        { state: "waiting", result: 12 },
        failed(/^The handler threw RangeError\. The worker's log has the message\.$/),
        failed(/under 256 KB/),
        failed(/circular/),
      ]);
    await fleet.api.keys.revoke.mutate({ id: fleet.keyId });
    expect(await child).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/quotes a prompt.*revoked/s),
    });
  });
});

test("the manual's example type-checks against the published declarations, and a mistake does not", async () => {
  const cwd = projectWithSdk();
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(packagePath("docs", "workers.md"), "utf8"));
  cpSync(packagePath("node_modules", "openai"), join(cwd, "node_modules", "openai"), {
    recursive: true,
    filter: (path) => !/\.(m?js|map)$|\/src$/.test(path),
  });
  writeFileSync(join(cwd, "agent.mts"), `${example}\nendAs("done");`);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "agent.mts"];
  const tsc = packagePath("node_modules", "typescript", "bin", "tsc");
  const { stdout } = await execa(process.execPath, [tsc, ...options], { cwd, reject: false });
  expect(stdout.split("\n").filter((line) => /^(agent|node_modules.lanekeeper)/.test(line))).toEqual([
    expect.stringContaining(`'"done"' is not assignable to parameter of type 'Outcome'`),
  ]);
});
