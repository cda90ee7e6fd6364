// Finds, or else installs, the programs that the tests need and npm cannot supply.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { succeeds } from "./run.mjs";

export const IS_ROOT = process.getuid?.() === 0;

const PATH = (process.env.PATH ?? "").split(delimiter);
// Root runs PostgreSQL as another user, who cannot read root's home.
const condaPrefix = (name) => join(IS_ROOT ? "/var/cache" : join(homedir(), ".cache"), "lanekeeper", name);

function binsUnder(parent, name) {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(parent, entry, "bin"));
}

/** The folder that holds PostgreSQL's server programs. */
export function findPostgresql() {
  const folders = [
    ...PATH,
    ...binsUnder("/usr/lib/postgresql", /^\d/),
    ...binsUnder("/usr", /^pgsql-/),
    ...binsUnder("/opt/homebrew/opt", /^postgresql/),
    ...binsUnder("/usr/local/opt", /^postgresql/),
    "/Applications/Postgres.app/Contents/Versions/latest/bin",
    join(condaPrefix("postgresql"), "bin"),
  ];
  const hasServer = (folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name)));
  return process.env.TEST_POSTGRES_BIN || folders.find(hasServer);
}

export async function findChromium() {
  const names = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"];
  return (
    process.env.TEST_CHROMIUM ||
    [
      ...names.flatMap((name) => PATH.map((folder) => join(folder, name))),
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ].find(existsSync) ||
    [(await import("@playwright/test")).chromium.executablePath()].find(existsSync)
  );
}

/** Undefined unless `openssl` is there too, to make its certificate. */
export function findNginx() {
  const find = (name, folders) => folders.map((folder) => join(folder, name)).find(existsSync);
  const conda = ["bin", "sbin"].map((folder) => join(condaPrefix("nginx"), folder));
  return find("openssl", PATH) && (process.env.TEST_NGINX || find("nginx", [...PATH, "/usr/sbin", ...conda]));
}

function fromConda(name) {
  succeeds("micromamba", ["create", "--yes", "-p", condaPrefix(name), "-c", "conda-forge", name]);
}

function fromDebian(...names) {
  if (!IS_ROOT) return;
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  succeeds("apt-get", ["update", "-qq"], env);
  succeeds("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...names], env);
}

async function findOrInstall(name, find, installers) {
  for (const install of installers) {
    if (await find()) return true;
    console.error(`${name} was not found. Trying to install it.`);
    install();
  }
  return Boolean(await find());
}

export function installPostgresql() {
  return findOrInstall("PostgreSQL", findPostgresql, [
    () => fromDebian("postgresql"),
    () => fromConda("postgresql"),
  ]);
}

export async function installTestTools() {
  // The fault run needs a server of its own, even when the other tests are given one.
  const hasPostgresql = await installPostgresql();
  const hasChromium = await findOrInstall("Chromium", findChromium, [
    () => fromDebian("chromium"),
    () =>
      succeeds(process.execPath, [
        "node_modules/@playwright/test/cli.js",
        "install",
        "--no-shell",
        "chromium",
      ]),
  ]);
  const hasNginx = await findOrInstall("nginx", findNginx, [
    () => fromDebian("nginx", "openssl"),
    () => fromConda("nginx"),
  ]);
  return { hasPostgresql, hasChromium, hasNginx };
}
