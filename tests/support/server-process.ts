import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { packagePath } from "@/common/package-root";
import { OWNER_TOKEN } from "./server";
import { emptyStorage } from "./storage";

export const BUILT_CLI = [process.execPath, packagePath("dist", "cli.js")];

/** Runs a command with a clean environment until the test ends. `printed` waits for a pattern and gives its group. */
export function startProcess([program, ...args], { env, ...options } = {}) {
  const settings = { extendEnv: false, env: { PATH: process.env.PATH, ...env }, stdin: "ignore" };
  const child = execa(program, args, { ...settings, all: true, reject: false, ...options });
  let output = "";
  let hasEnded = false;
  child.all.on("data", (data) => (output += data));
  child.then(() => (hasEnded = true));

  function stop(signal = "SIGTERM") {
    child.kill(signal);
    return child;
  }
  onTestFinished(() => stop());

  async function printed(pattern, timeout = 45_000) {
    await expect.poll(() => (hasEnded || pattern.test(output) ? "ready" : output), { timeout }).toBe("ready");
    expect(output).toMatch(pattern);
    return pattern.exec(output)[1];
  }
  return { child, stop, printed, output: () => output };
}

/**
 * `lanekeeper serve` as a process of its own, from the build. `api` is a tRPC client that is the owner.
 * `restart()` stops it and starts another on the same port and storage.
 */
export async function serverProcess(dialect, options = {}) {
  const { env, port = 0, serve = [...BUILT_CLI, "serve"], args = [], cwd, timeout } = options;
  const storage = options.storage ?? (await emptyStorage(dialect));
  const running = startProcess([...serve, "--port", String(port), "--data", storage.data, ...args], {
    cwd,
    env: { LANEKEEPER_OWNER_TOKEN: OWNER_TOKEN, ...storage.env, ...env },
  });
  const url = await running.printed(/running at (\S+)\n/, timeout);
  return {
    ...running,
    url,
    localUrl: url,
    storage,
    api: adminClient(url, OWNER_TOKEN),
    setupUrl: () => running.printed(/one-time link: (\S+)\n/),
    async restart() {
      expect((await running.stop()).exitCode).toBe(0);
      return serverProcess(dialect, { ...options, storage, port: new URL(url).port });
    },
  };
}
