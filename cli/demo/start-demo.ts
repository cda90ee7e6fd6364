import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { adminClient } from "@/cli/admin-client";
import { DEMO_EMAIL } from "@/common/demo";
import { mintToken } from "@/server/access/tokens";
import { readConfig } from "@/server/config";
import { startServer } from "@/server/main";
import { liveThroughPast, runAgent } from "./agents";
import { DemoClock } from "./clock";
import { type Admin, createFleet, holdOneAgent } from "./fleet";
import { startFakeProvider } from "./provider";
import { demoRegistry } from "./registry";

const DAY_MS = 24 * 3_600_000;

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "lanekeeper-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Takes up the set-up link on the visitor's behalf, and returns the password. */
async function createOwner(admin: Admin, setupUrl = ""): Promise<string> {
  const password = mintToken("demo").token;
  const token = new URL(setupUrl).hash.slice(1);
  await admin.session.join.mutate({ token, name: "Demo owner", email: DEMO_EMAIL, password });
  return password;
}

export async function startDemo(port: number) {
  const clock = new DemoClock(DAY_MS);
  const ownerToken = mintToken("owner").token;
  // The server gets none of this process's environment: no database, no ceiling and no provider's key.
  const options = { port, host: "127.0.0.1", data: throwawayFolder(), demo: true };
  const config = readConfig(options, { LANEKEEPER_OWNER_TOKEN: ownerToken });
  const server = await startServer(config, { clock, log: pino({ base: undefined, level: "error" }) });
  const provider = await startFakeProvider(clock);
  const stopping = new AbortController();
  const stage = { url: server.url, clock, stopped: stopping.signal };

  async function close(): Promise<void> {
    stopping.abort();
    await server.close();
    await provider.close();
  }

  try {
    const admin = adminClient(server.url, ownerToken);
    const password = await createOwner(admin, server.setupUrl);
    const today = new Date(clock.now()).toISOString().slice(0, 10);
    const agents = await createFleet(admin, demoRegistry(provider.urlOf, today));
    await liveThroughPast(stage, agents);
    await holdOneAgent(admin);
    for (const agent of agents) void runAgent(stage, agent);
    return { url: server.url, link: `${server.url}/demo#${password}`, ownerToken, close };
  } catch (error) {
    await close();
    throw error;
  }
}
