// These install what is committed, so commit before running them.
import { appendFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { inBrowser } from "@/tests/support/browser";
import { serverProcess } from "@/tests/support/server-process";
import { scratchFolder } from "@/tests/support/storage";
import { doesTheJob } from "./job";

const timeout = 20 * 60_000;

const env = {
  // What npm needs to reach its registry, and no more.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(HOME|npm_config_.*|.*_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  // On Node 20 each install compiles SQLite, several times faster without optimising.
  CFLAGS: "-O0",
  CXXFLAGS: "-O0",
};

const runIn = (cwd) => execa({ cwd, env, extendEnv: false });

inBrowser(
  "outside this checkout",
  () => {
    const home = mkdtempSync(join(tmpdir(), "lanekeeper-package-"));
    const clone = join(home, "clone");
    beforeAll(() => runIn(home)`git clone --quiet ${packagePath()} ${clone}`);
    afterAll(() => rmSync(home, { recursive: true }), timeout);

    let packing;
    async function tarball() {
      packing ??= runIn(clone)`npm pack --json --pack-destination ${home}`;
      return join(home, JSON.parse((await packing).stdout)[0].filename);
    }

    async function installInProject(source) {
      const project = scratchFolder();
      writeFileSync(join(project, "package.json"), "{}");
      await runIn(project)`npm install --no-audit ${source}`;
      return join(project, "node_modules", ".bin", "lanekeeper");
    }

    test("npm start serves from a fresh clone, passes signals on, and builds again only after an edit", async () => {
      const options = {
        serve: ["npm", "start", "--"],
        cwd: clone,
        env: { ...env, NODE_ENV: "production" },
        timeout,
      };
      const first = await serverProcess("sqlite", options);
      expect(first.output()).toMatch(/Installing.*Building/s);
      expect((await runIn(clone)`git status --porcelain`).stdout).toBe("");

      const second = await first.restart();
      expect(second.output()).not.toMatch(/Installing|Building/);

      appendFileSync(join(clone, "common", "lanes.ts"), "// An edit.\n");
      const third = await second.restart();
      expect(third.output()).toMatch(/Building/);
      expect(third.output()).not.toMatch(/Installing/);
      await doesTheJob(join(clone, "dist", "cli.js"));
    });

    test("the tarball holds no source, no test and no path of the machine that made it", async () => {
      const folder = scratchFolder();
      await runIn(folder)`tar -xzf ${await tarball()}`;
      const files = readdirSync(join(folder, "package"), { recursive: true });
      expect(files).toEqual(expect.arrayContaining(["dist/cli.js", "out/index.html", "LICENSE"]));
      expect(files.filter((file) => /(?<!\.d)\.tsx?$|\.map$/.test(file))).toEqual([]);
      expect(await runIn(folder)({ reject: false })`grep -rlF ${home} .`).toMatchObject({
        stdout: "",
        exitCode: 1,
      });
    });

    test("it does the job when installed from the tarball into a project", async () => {
      await doesTheJob(await installInProject(await tarball()));
    });

    test("it does the job when installed from the tarball globally", async () => {
      const prefix = scratchFolder();
      await runIn(prefix)`npm install --no-audit --global --prefix ${prefix} ${await tarball()}`;
      await doesTheJob(join(prefix, "bin", "lanekeeper"));
    });

    test("it does the job when installed from a git URL", async () => {
      await doesTheJob(await installInProject(`git+${pathToFileURL(clone)}`));
    });
  },
  timeout,
);
