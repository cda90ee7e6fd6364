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
  ownerToken?: string;
  ceiling?: EnvCeiling;
  /** For calls, attempts and progress events. */
  retentionDays: number;
  demo: boolean;
  /** Where provider credentials are looked up. It holds none of Lanekeeper's own settings. */
  credentialEnv: Env;
}

function readSecretSetting(env: Env, name: string): string | undefined {
  const value = env[name] || undefined;
  if (value && value.length < MIN_SECRET_LENGTH)
    throw new Problem(
      "invalid",
      `${name} needs at least ${MIN_SECRET_LENGTH} characters. Make one with: openssl rand -hex 32`,
    );
  return value;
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
  return { dialect: "postgresql", url };
}

/** For a command that opens a server's database, and must not make a new one. */
export function requireDatabase(data: string | undefined, env: Env): DatabaseLocation {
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
  const stored = () => (file && existsSync(file) ? readFileSync(file, "utf8").trim() : undefined);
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
    demo: options.demo ?? false,
    credentialEnv: Object.fromEntries(Object.entries(env).filter(([name]) => !/^LANEKEEPER_/i.test(name))),
    ...readStorage(options, env),
  };
}
