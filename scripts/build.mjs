// Builds when the sources differ from those of the last build. npm runs it as `prepare`, perhaps with nothing installed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { installIfNeeded } from "./install.mjs";
import { fail, ROOT, succeeds } from "./run.mjs";

const FOLDERS = ["app", "cli", "client", "common", "components", "prisma", "scripts", "server"];
const FILES = [
  "instrumentation-client.ts",
  "next.config.mjs",
  "package.json",
  "package-lock.json",
  "postcss.config.mjs",
  "tsconfig.json",
];
const NOT_SOURCE = /\.test\.tsx?$|^server.db.generated/;
const PAGES = join(ROOT, "out");
const STAMP = join(ROOT, "dist", ".sources");

const STEPS = [
  ["scripts/generate.mjs"],
  ["scripts/bundle.mjs"],
  ["node_modules/next/dist/bin/next", "build"],
];

function hashSources() {
  const paths = FOLDERS.filter((folder) => existsSync(join(ROOT, folder))).flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  const hash = createHash("sha256");
  for (const path of [...FILES, ...paths.sort()]) {
    const file = join(ROOT, path);
    if (!NOT_SOURCE.test(path) && statSync(file, { throwIfNoEntry: false })?.isFile())
      hash.update(`${path}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** The server sends the compressed copy to a browser that takes it. */
function compressPages() {
  for (const name of readdirSync(PAGES, { recursive: true }).filter((name) => /\.(html|js|css)$/.test(name)))
    writeFileSync(join(PAGES, `${name}.gz`), gzipSync(readFileSync(join(PAGES, name))));
}

function build() {
  const sources = hashSources();
  const isBuilt = existsSync(STAMP) && existsSync(join(PAGES, "index.html"));
  if (isBuilt && readFileSync(STAMP, "utf8") === sources) return;
  installIfNeeded();
  console.error("Building Lanekeeper.");
  const env = { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" };
  if (!STEPS.every((step) => succeeds(process.execPath, step, env))) fail("The build failed.");
  compressPages();
  writeFileSync(STAMP, sources);
}

// An install that these scripts began is followed by their own build.
if (!process.env.LANEKEEPER_INSTALLING) build();
