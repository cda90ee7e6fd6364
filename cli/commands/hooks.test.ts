import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { runCli } from "@/tests/support/cli";
import { event, testHooks } from "@/tests/support/hooks";
import { scratchFolder } from "@/tests/support/storage";

const KEY = `lk_agent_${"0".repeat(48)}`;

function project() {
  const [cwd, HOME] = [scratchFolder(), scratchFolder()];
  const hooks = (line) =>
    runCli({}, ["hooks", ...line.split(" ")], { cwd, env: { HOME, LANEKEEPER_KEY: KEY } });
  return { cwd, HOME, hooks };
}

test.each([
  ["claude-code", ".claude/settings.json"],
  ["codex --user", "~/.codex/hooks.json"],
  ["cursor", ".cursor/hooks.json"],
  ["opencode --user", "~/.config/opencode/plugins/lanekeeper.js"],
  ["pi", ".pi/extensions/lanekeeper.js"],
])("installing %s writes %s once, without the key, and uninstalling removes it", async (args, path) => {
  const { cwd, HOME, hooks } = project();
  const file = path.startsWith("~") ? HOME + path.slice(1) : join(cwd, path);
  expect((await hooks(`install ${args}`)).stdout).toContain(`${path.replace("~", "")}:\n  added `);
  expect(readFileSync(file, "utf8")).not.toContain(KEY);
  expect(JSON.parse((await hooks(`install ${args} --json`)).stdout).changes).toEqual([]);
  expect((await hooks(`uninstall ${args}`)).stdout).toContain("removed");
  expect(existsSync(file)).toBe(false);
});

test("a linked settings file keeps its link, permissions, byte order mark and line ends", async () => {
  const { cwd, HOME, hooks } = project();
  const [real, link] = [join(HOME, "dotfile"), join(cwd, ".claude/settings.json")];
  const before = '\uFEFF{\r\n\t"model": "café" // mine\r\n}\r\n';
  writeFileSync(real, before);
  chmodSync(real, 0o640);
  mkdirSync(join(cwd, ".claude"));
  symlinkSync(real, link);
  await hooks("install claude-code");
  expect(readFileSync(real, "utf8")).toContain(
    '\uFEFF{\r\n\t"model": "café", // mine\r\n\t"hooks": {\r\n\t\t"',
  );
  await hooks("uninstall claude-code");
  expect([readFileSync(real, "utf8"), statSync(real).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual(
    [before, 0o640, true],
  );
});

test("a file that cannot be edited safely is left alone, with the cause", async () => {
  const { cwd, hooks } = project();
  for (const [harness, path, content, cause] of [
    ["codex", ".codex/hooks.json", '{\n"a": 1\n"b": 2}', "comma expected on line 3"],
    ["codex", ".codex/hooks.json", "[]", "JSON object"],
    ["codex", ".codex/hooks.json", '{"hooks": {"Stop": {}}}', '"hooks.Stop" is not a list'],
    ["codex", ".codex/hooks.json", Buffer.from("\uFEFF{}", "utf16le"), "utf-8"],
    ["pi", ".pi/extensions/lanekeeper.js", "// mine", "did not write it"],
  ]) {
    const file = join(cwd, path);
    mkdirSync(join(file, ".."), { recursive: true });
    writeFileSync(file, content);
    expect(await hooks(`install ${harness}`)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(readFileSync(file)).toEqual(Buffer.from(content));
  }
});

test("the installed command runs from any path, and under any name", async () => {
  const { env, projectKey, home, prisma } = await testHooks();
  const odd = `it's "$HOME" & \`more\``;
  for (const part of ["dist", "package.json"])
    cpSync(packagePath(part), join(home, odd, part), { recursive: true });
  await execa(
    process.execPath,
    [join(home, odd, "dist/cli.js"), "hooks", "install", "codex", "--name", odd],
    { cwd: home },
  );
  const { hooks } = JSON.parse(readFileSync(join(home, ".codex/hooks.json"), "utf8"));
  const input = JSON.stringify(event("PreToolUse"));
  await execa("/bin/sh", ["-c", hooks.PreToolUse[0].hooks[0].command], {
    input,
    env: { ...env, LANEKEEPER_KEY: projectKey },
    extendEnv: false,
  });
  expect(await prisma.agent.count({ where: { name: odd } })).toBe(1);
});
