import { describe, expect, test } from "vitest";
import { BUILT_CLI } from "@/tests/support/server-process";
import { findPostgresql } from "../../scripts/test-tools.mjs";
import { faultRun } from "./fault-run";
import { withoutWriteAhead } from "./parts/mutant";
import { postgresqlSite, sqliteSite } from "./parts/site";

// `npm run chaos` sets these.
const { CHAOS_SEED: seed = "1", CHAOS_KILLS } = process.env;
const kills = Number(CHAOS_KILLS ?? 9);

function print(title, { name, counts, violations }) {
  if (!CHAOS_KILLS) return;
  const lines = Object.keys(counts)
    .sort()
    .map((what) => `${String(counts[what]).padStart(8)}  ${what}`);
  const found = [`${violations.length} violations`, ...violations.slice(0, 20)];
  process.stdout.write(`\n${title}, on ${name}\n${[...lines, ...found].join("\n")}\n`);
}

describe.skipIf(process.platform !== "linux" || !findPostgresql())("the fault run", () => {
  test("finds the promises kept through kills, outages and a full disk", {
    timeout: 300_000 + kills * 10_000,
  }, async () => {
    const sites = await Promise.all([postgresqlSite(BUILT_CLI), sqliteSite(BUILT_CLI)]);
    const reports = await faultRun(sites, { seed, kills });
    for (const report of reports) print(`Seed ${seed}, ${kills} kills in all`, report);
    const list = (field) =>
      reports.flatMap((report) => report[field].map((line) => `${report.name}: ${line}`));
    expect({ violations: list("violations"), unexercised: list("unexercised") }).toEqual({
      violations: [],
      unexercised: [],
    });
  });

  test("catches a server that does not wait for its write-ahead", { timeout: 300_000 }, async () => {
    const [report] = await faultRun([await sqliteSite(withoutWriteAhead())], {
      seed,
      kills: 2,
      awaitsCoverage: false,
    });
    print("With the write-ahead removed on purpose", report);
    expect(report.violations).toContainEqual(expect.stringContaining("a paid attempt without its row"));
  });
});
