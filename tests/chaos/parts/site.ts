import { cpSync } from "node:fs";
import { join } from "node:path";
import { Mutex } from "async-mutex";
import { onTestFinished } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { Database } from "@/server/db/database";
import { OWNER_TOKEN } from "@/tests/support/server";
import { scratchFolder } from "@/tests/support/storage";
import { startPostgresql } from "../../../scripts/postgresql.mjs";
import { smallDisk } from "./disk";
import { Journal } from "./journal";
import { startRelay } from "./relay";
import { supervise } from "./supervise";
import { until } from "./until";

/** A server whose address outlasts its kills. `ceiling` is its environment's. */
async function startServer(journal, name, command, { env, ceiling, link }) {
  const door = await startRelay();
  const url = `http://127.0.0.1:${door.port}`;
  const settings = { ...env, LANEKEEPER_OWNER_TOKEN: OWNER_TOKEN, LANEKEEPER_MAX_COST_LANE: ceiling };
  const process = supervise(
    [...command, "--port", "0", "--grace", "5"],
    { env: settings },
    {
      onLine: (line) => (door.target ??= /running at \S+:(\d+)$/.exec(line)?.[1]),
      onExit(how) {
        // One that cannot reach or write its database as it starts is right to give up.
        if (door.target) journal.violations.push(`${name} crashed with ${how}`);
        door.target = undefined;
      },
    },
  );
  const readiness = async () => (await fetch(`${url}/readyz`)).json();
  return {
    name,
    url,
    ceiling,
    link,
    process,
    readiness,
    turn: new Mutex(),
    api: adminClient(url, OWNER_TOKEN),
    isUp: () => door.target !== undefined,
    ready: () =>
      until(`${name} to be ready`, async () => (await readiness()).ok).catch((cause) => {
        throw new Error(`${name} did not recover. It last said: ${process.lastWords()}`, { cause });
      }),
    kill() {
      door.target = undefined;
      process.kill();
    },
  };
}

async function visit(location) {
  const db = await Database.open(location, "visitor");
  onTestFinished(() => db.close());
  return db.prisma;
}

/** Three replicas, each with a `link` of its own to a PostgreSQL that only this run uses. */
export async function postgresqlSite(cli) {
  const journal = new Journal();
  const database = await startPostgresql();
  onTestFinished(database.stop);
  const { port } = new URL(database.url);
  const servers = await Promise.all(
    [undefined, undefined, "free"].map(async (ceiling, index) => {
      const link = await startRelay(port);
      const url = database.url.replace(`:${port}`, `:${link.port}`);
      const env = { LANEKEEPER_DATABASE_URL: url, LANEKEEPER_SECRET: "s".repeat(32) };
      return startServer(journal, `replica-${index + 1}`, [...cli, "serve"], { env, ceiling, link });
    }),
  );
  const openLedger = () => visit({ dialect: "postgresql", url: database.url });
  return { name: "PostgreSQL", cli, journal, servers, database, openLedger };
}

export async function sqliteSite(cli) {
  const journal = new Journal();
  const disk = await smallDisk();
  const server = await startServer(
    journal,
    "server",
    [...disk.enter, ...cli, "serve", "--data", disk.folder],
    {},
  );
  function openLedger() {
    const copy = scratchFolder();
    cpSync(disk.seenAt, copy, { recursive: true });
    return visit({ dialect: "sqlite", file: join(copy, "lanekeeper.db") });
  }
  return { name: "SQLite", cli, journal, servers: [server], disk, openLedger };
}
