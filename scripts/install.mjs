// This runs before anything is installed, so it imports only Node's own modules.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fail, ROOT, succeeds } from "./run.mjs";

const [major, minor] = process.versions.node.split(".").map(Number);

function readJson(...path) {
  const file = join(ROOT, ...path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

function hasLockedPackages() {
  return Object.entries(readJson("package-lock.json").packages).every(
    ([folder, { version, optional, devOptional }]) =>
      optional || devOptional || readJson(folder, "package.json")?.version === version,
  );
}

/** False after an install that was cut short or ran no scripts, and after a switch to another Node. */
function sqliteLoads() {
  try {
    const Database = createRequire(import.meta.url)(
      major >= 22 ? "better-sqlite3-prebuilt" : "better-sqlite3",
    );
    return Boolean(new Database(":memory:").close());
  } catch {
    return false;
  }
}

export function installIfNeeded({ needsSqlite = false } = {}) {
  if (major < 20 || (major === 20 && minor < 19))
    fail(`It needs Node 20.19 or later, and this is ${process.version}.`);
  if (hasLockedPackages() && (!needsSqlite || sqliteLoads())) return;
  console.error("Installing packages. On Node 20 this compiles SQLite, which takes a minute or two.");
  // The npm command around this one hands down its own flags, and NODE_ENV=production would leave out the build's tools.
  const flags = [
    "--include=dev",
    "--include=optional",
    "--global=false",
    "--dry-run=false",
    "--prefix",
    ROOT,
  ];
  const env = { JOBS: "max", LANEKEEPER_INSTALLING: "1" };
  if (!succeeds("npm", ["ci", "--no-audit", "--no-fund", ...flags], env)) fail("The install failed.");
}
