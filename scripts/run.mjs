import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the checkout and says whether it succeeded. Standard output stays free for `npm pack --json`. */
export function succeeds(program, args, env = {}) {
  const options = { cwd: ROOT, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } };
  const { status, signal } = spawnSync(program, args, options);
  if (signal === "SIGINT") process.kill(process.pid, signal);
  return status === 0;
}

export function fail(message) {
  console.error(`lanekeeper: ${message}`);
  process.exit(1);
}
