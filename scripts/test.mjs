// `npm test`: installs and builds as needed, runs every suite, and closes with the count. Arguments go to vitest.
import { installIfNeeded } from "./install.mjs";
import { installTestTools } from "./test-tools.mjs";

installIfNeeded({ needsSqlite: true });
await import("./build.mjs");
const { hasPostgresql, hasChromium, hasNginx } = await installTestTools();

process.env.NODE_ENV = "test";
const { parseCLI, startVitest } = await import("vitest/node");
const { filter, options } = parseCLI(["vitest", "run", ...process.argv.slice(2)]);
const vitest = await startVitest("test", filter, { ...options, run: true });

const files = vitest.state.getTestModules();
const testsOf = (file, state) => [...file.children.allTests(state)];
const count = (state) => files.flatMap((file) => testsOf(file, state)).length;
// A file that did not load, or a hook that threw, has no failed test to show for it.
const brokenFiles = files.filter((file) => file.state() === "failed" && testsOf(file, "failed").length === 0);
const failed = count("failed") + brokenFiles.length + vitest.state.getUnhandledErrors().length;
const skipped = count("skipped");

if (skipped > 0) {
  console.log("SKIPPED:");
  for (const file of files.filter((file) => testsOf(file, "skipped").length > 0))
    console.log(`  ${testsOf(file, "skipped").length} in ${file.relativeModuleId}`);
  if (!hasPostgresql) console.log("No PostgreSQL: install it, or set TEST_POSTGRES_BIN.");
  if (!hasChromium) console.log("No Chromium: install it, or set TEST_CHROMIUM to its path.");
  if (!hasNginx) console.log("No nginx or no openssl: install them, or set TEST_NGINX to nginx's path.");
  if (process.env.CI === "true") {
    console.log("With CI=true, a skip fails the run.");
    process.exitCode = 1;
  }
}
if (failed > 0) process.exitCode = 1;
const closingLine = `${count("passed")} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}\n`;
process.stdout.write(closingLine, () => process.exit());
