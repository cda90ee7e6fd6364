import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { type EnvCeiling, readEnvCeiling } from "@/common/env-ceiling";
import { Problem } from "@/common/errors";
import type { DatabaseLocation } from "./db/database";

const MIN_SECRET_LENGTH = 32;
export const DEFAULT_RETENTION_DAYS = 90;

type Env = Record<string, string | undefined>;

export interface ServeOptions {
  port: number;
  host: string;
  publicUrl?: string;
  trustProxy?: string;
  data?: string;
  retentionDays?: number;
  lostSecret?: boolean;
  demo?: boolean;
}

export interface Config {
  port: number;
  host: string;
  /** An origin, without a trailing slash. */
  publicUrl?: string;
  /** Addresses and ranges whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
  database: DatabaseLocation;
  secret: string;
  /** Starts even though stored credentials were sealed under another secret. */
  lostSecret: boolean;
  ownerToken?: string;
  ceiling?: EnvCeiling;
  /** For calls, attempts and progress events. */
  retentionDays: number;
  demo: boolean;
  /** Where provider credentials are looked up. It holds none of Lanekeeper's own settings. */
  credentialEnv: Env;
}

function longEnough(secret: string, where: string): string {
  if (secret.length >= MIN_SECRET_LENGTH) return secret;
  throw new Problem(
    "invalid",
    `${where} needs at least ${MIN_SECRET_LENGTH} characters, and has ${secret.length}. Make one with: openssl rand -hex 32`,
  );
}

function readSecretSetting(env: Env, name: string): string | undefined {
  return env[name] ? longEnough(env[name], name) : undefined;
}

function locateDatabase(data: string | undefined, env: Env): DatabaseLocation {
  const url = env.LANEKEEPER_DATABASE_URL;
  if (!url) {
    const folder = resolve(data ?? envPaths("lanekeeper", { suffix: "" }).data);
    return { dialect: "sqlite", file: join(folder, "lanekeeper.db") };
  }
  if (!/^postgres(ql)?:\/\//i.test(url))
    throw new Problem(
      "invalid",
      "LANEKEEPER_DATABASE_URL must start with postgresql://. For SQLite, leave it unset.",
    );
  // One that connects through a socket has no host.
  if (!URL.canParse(url.replace("@/", "@socket/")))
    throw new Problem(
      "invalid",
      "LANEKEEPER_DATABASE_URL is not a valid URL. In its password, write # as %23, / as %2F and ? as %3F.",
    );
  return { dialect: "postgresql", url };
}

/** For the commands whose `--data` chooses a store. A server's only says where its SQLite would be. */
export function refuseTwoStores(data: string | undefined, env: Env): void {
  if (data && env.LANEKEEPER_DATABASE_URL)
    throw new Problem(
      "invalid",
      "--data names a SQLite folder, and LANEKEEPER_DATABASE_URL a PostgreSQL database. Leave out one of them.",
    );
}

/** For a command that opens a server's database, and must not make a new one. */
export function requireDatabase(data: string | undefined, env: Env): DatabaseLocation {
  refuseTwoStores(data, env);
  const database = locateDatabase(data, env);
  if (database.dialect === "sqlite" && !existsSync(database.file))
    throw new Problem(
      "not_found",
      `There is no database in ${dirname(database.file)}. Pass --data, or set LANEKEEPER_DATABASE_URL.`,
    );
  return database;
}

const secretFileBeside = (databaseFile: string) => join(dirname(databaseFile), "secret");

/** Creates nothing, so a new store has no secret unless the environment gives one. */
export function findStorage(data: string | undefined, env: Env) {
  const database = locateDatabase(data, env);
  const file = database.dialect === "sqlite" && secretFileBeside(database.file);
  const stored = () =>
    file && existsSync(file) ? longEnough(readFileSync(file, "utf8").trim(), `The file ${file}`) : undefined;
  return { database, secret: readSecretSetting(env, "LANEKEEPER_SECRET") ?? stored() };
}

function readStorage(options: ServeOptions, env: Env): Pick<Config, "database" | "secret"> {
  const { database, secret } = findStorage(options.data, env);
  if (secret) return { database, secret };
  if (database.dialect === "postgresql")
    throw new Problem(
      "invalid",
      "With PostgreSQL, set LANEKEEPER_SECRET, the same on every replica. Make one with: openssl rand -hex 32",
    );
  const made = randomBytes(32).toString("hex");
  mkdirSync(dirname(database.file), { recursive: true, mode: 0o700 });
  writeFileSync(secretFileBeside(database.file), made, { mode: 0o600, flag: "wx", flush: true });
  return { database, secret: made };
}

function readPublicUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname !== "/")
    throw new Problem(
      "invalid",
      `--public-url takes an address with no path, such as https://lanes.example.com, not "${text}".`,
    );
  return url.origin;
}

function readProxies(text: string): string[] {
  const proxies = text.split(",").map((proxy) => proxy.trim());
  const address = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
  // A range of /0 would let every client name its own address.
  if (proxies.some((proxy) => !address.safeParse(proxy).success || proxy.endsWith("/0")))
    throw new Problem(
      "invalid",
      `--trust-proxy takes your proxies' addresses or ranges, such as 127.0.0.1,10.0.0.0/8, not "${text}".`,
    );
  return proxies;
}

export function readConfig(options: ServeOptions, env: Env): Config {
  return {
    port: options.port,
    host: options.host,
    publicUrl: options.publicUrl && readPublicUrl(options.publicUrl),
    trustedProxies: options.trustProxy ? readProxies(options.trustProxy) : undefined,
    ownerToken: readSecretSetting(env, "LANEKEEPER_OWNER_TOKEN"),
    ceiling: readEnvCeiling(env),
    retentionDays: options.retentionDays ?? DEFAULT_RETENTION_DAYS,
    lostSecret: options.lostSecret ?? false,
    demo: options.demo ?? false,
    credentialEnv: Object.fromEntries(Object.entries(env).filter(([name]) => !/^LANEKEEPER_/i.test(name))),
    ...readStorage(options, env),
  };
}
