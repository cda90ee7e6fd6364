// `npm run chaos`: installs and builds as needed, and makes the fault run at its full length.
import { parseArgs } from "node:util";
import { installIfNeeded } from "../../scripts/install.mjs";
import { fail, succeeds } from "../../scripts/run.mjs";
import { installPostgresql } from "../../scripts/test-tools.mjs";

const MIN_KILLS = 6;

function readOptions() {
  const options = { seed: { type: "string", default: "1" }, kills: { type: "string", default: "200" } };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    fail(`${error.message} The options are --seed and --kills.`);
  }
}

const { seed, kills } = readOptions();
if (!/^\d+$/.test(kills) || Number(kills) < MIN_KILLS)
  fail(`--kills takes a whole number from ${MIN_KILLS}.`);
if (process.platform !== "linux") fail("The fault run fills a disk of its own, which needs Linux.");
installIfNeeded({ needsSqlite: true });
await import("../../scripts/build.mjs");
if (!(await installPostgresql())) fail("No PostgreSQL: install it, or set TEST_POSTGRES_BIN.");

const vitest = ["node_modules/vitest/vitest.mjs", "run", "tests/chaos"];
process.exitCode = succeeds(process.execPath, vitest, { CHAOS_SEED: seed, CHAOS_KILLS: kills }) ? 0 : 1;
