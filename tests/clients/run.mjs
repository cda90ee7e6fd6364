// `npm run test:clients`: installs the real coding agents, then tests them with no network. Arguments go to vitest.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { installIfNeeded } from "../../scripts/install.mjs";
import { fail, succeeds } from "../../scripts/run.mjs";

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

if (process.platform !== "linux")
  fail("These tests keep the clients in a network namespace, which needs Linux.");
installIfNeeded({ needsSqlite: true });
const { default: envPaths } = await import("env-paths");

const folder = resolve(
  process.env.TEST_CLIENTS_DIR ?? envPaths("lanekeeper-test-clients", { suffix: "" }).cache,
);
const manifest = join(folder, "package.json");
if (existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).name)
  fail(`${folder} holds another project. Set TEST_CLIENTS_DIR to a folder of its own.`);
mkdirSync(folder, { recursive: true });
writeFileSync(manifest, JSON.stringify({ private: true, dependencies, allowScripts }));
if (!succeeds("npm", ["install", "--prefix", folder, "--no-audit", "--no-fund", "--loglevel=error"]))
  fail("The clients could not be installed.");
for (const script of ["generate", "bundle"])
  if (!succeeds("npm", ["run", "--silent", script])) fail(`npm run ${script} failed.`);

const emptied = [
  "-i",
  `PATH=${process.env.PATH}:/usr/sbin:/sbin`,
  `TEST_CLIENTS_DIR=${folder}`,
  "NO_COLOR=1",
];
const isolated = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const vitest = ["node_modules/.bin/vitest", "run", "--mode", "clients", ...process.argv.slice(2)];
process.exitCode = succeeds("env", [...emptied, ...isolated, ...vitest]) ? 0 : 1;
