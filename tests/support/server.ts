import { pino } from "pino";
import { onTestFinished } from "vitest";
import { adminClient } from "@/cli/admin-client";
import { readConfig } from "@/server/config";
import { startServer } from "@/server/main";
import { emptyStorage } from "./storage";

export const OWNER_TOKEN = "test-owner-token-0123456789abcdef0123456789";

/** The real time, plus however far a test has moved it. */
function movableClock() {
  let aheadMs = 0;
  return { now: () => Date.now() + aheadMs, random: () => 0, advance: (ms) => (aheadMs += ms) };
}

/**
 * The real server, in this process, until the test ends. `api` is a tRPC client that is the owner.
 * Pass another server's `storage` for a restart or, on PostgreSQL, a second replica.
 */
export async function testServer(dialect, { storage, env, clock = movableClock(), ...options } = {}) {
  storage ??= await emptyStorage(dialect);
  const settings = { LANEKEEPER_OWNER_TOKEN: OWNER_TOKEN, ...storage.env, ...env };
  const config = readConfig({ port: 0, host: "127.0.0.1", data: storage.data, ...options }, settings);
  const logs = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const server = await startServer(config, { clock, log });
  let closing;
  const close = (cutOff) => (closing ??= server.close(cutOff));
  onTestFinished(() => close());
  const { url, localUrl, setupUrl, services } = server;
  return {
    ...services,
    url,
    localUrl,
    setupUrl,
    close,
    storage,
    clock,
    logs,
    prisma: services.core.db.prisma,
    api: adminClient(localUrl, OWNER_TOKEN),
  };
}
