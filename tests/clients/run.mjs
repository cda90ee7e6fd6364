// `npm run test:clients`: installs the real coding agents, then tests them with no network. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";

const dependencies = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@earendil-works/pi-coding-agent": "1.11.0",
  "@openai/codex": "0.177.4",
  // Pi needs a newer Node than Lanekeeper does.
  node: "22.24.0",
  "opencode-ai": "1.19.5",
};
// Their install scripts put the platform's binary in place.
const allowScripts = { "@anthropic-ai/claude-code": true, node: true, "opencode-ai": true };

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { stdio: "inherit", ...options });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

if (process.platform !== "linux") {
  console.error("These tests keep the clients in a network namespace, which needs Linux.");
  process.exit(1);
}

const folder = process.env.TEST_CLIENTS_DIR ?? envPaths("lanekeeper-test-clients", { suffix: "" }).cache;
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies, allowScripts }));
run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: folder });
run("npm", ["run", "--silent", "generate"]);
run("npm", ["run", "--silent", "bundle"]);

const vitest = ["node_modules/.bin/vitest", "run", "--mode", "clients", ...process.argv.slice(2)];
run("unshare", ["--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest], {
  env: {
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
    NO_COLOR: process.env.NO_COLOR,
    TEST_CLIENTS_DIR: folder,
  },
});
