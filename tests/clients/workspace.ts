import { mkdirSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { scratchFolder } from "@/tests/support/storage";

const TIMEOUT_MS = 150_000;

/**
 * A scratch home with a project folder in it, until the test ends. `write` takes a path below the home, and text,
 * bytes or JSON. `run` starts an installed client in the project, with no environment but what it is given.
 */
export function workspace() {
  const installed = process.env.TEST_CLIENTS_DIR;
  if (!installed || Object.keys(networkInterfaces()).some((name) => name !== "lo"))
    throw new Error("Real clients run only where there is no network. Use `npm run test:clients`.");
  const home = scratchFolder();
  const project = join(home, "project");
  mkdirSync(project);

  function write(path, content) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(
      join(home, path),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }

  function run(command, args, env) {
    const PATH = `${join(installed, "node_modules/.bin")}:/usr/bin:/bin`;
    return execa(command, args, {
      cwd: project,
      env: { PATH, HOME: home, ...env },
      extendEnv: false,
      stdin: "ignore",
      all: true,
      reject: false,
      timeout: TIMEOUT_MS,
    });
  }

  return { home, project, write, run };
}
