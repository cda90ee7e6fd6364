import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { adminClient } from "@/cli/admin-client";
import { DEMO_EMAIL } from "@/common/demo";
import { CEILING_VARIABLES } from "@/common/env-ceiling";
import { createApiToken } from "@/server/access/api-tokens/create";
import { join as joinByLink } from "@/server/access/people/join";
import { mintToken } from "@/server/access/tokens";
import { readConfig } from "@/server/config";
import { type RunningServer, startServer } from "@/server/main";
import { runAgent } from "./agents";
import { DemoClock } from "./clock";
import { createFleet, holdOneAgent } from "./fleet";
import { liveThroughPast } from "./past";
import { startFakeProvider } from "./provider";
import { demoRegistry } from "./registry";
import { feedTasks } from "./tasks";

const DAY_MS = 24 * 3_600_000;

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "lanekeeper-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Takes up the set-up link on the visitor's behalf. */
async function createOwner({ setupUrl = "", services: { core } }: RunningServer) {
  const password = mintToken("demo").token;
  const linkToken = new URL(setupUrl).hash.slice(1);
  await joinByLink(core, { token: linkToken, name: "Demo owner", email: DEMO_EMAIL, password });
  const owner = await core.db.prisma.user.findUniqueOrThrow({ where: { email: DEMO_EMAIL } });
  return { password, ownerToken: (await createApiToken(core, owner, "Demo")).token };
}

export async function startDemo(port: number) {
  // Workers read these, and the demo's fleet is not the user's.
  for (const name of CEILING_VARIABLES) delete process.env[name];
  const clock = new DemoClock(DAY_MS);
  // The server gets none of this process's environment: no database, no ceiling and no provider's key.
  const options = { port, host: "127.0.0.1", data: throwawayFolder(), demo: true };
  const config = readConfig(options, {});
  const server = await startServer(config, { clock, log: pino({ base: undefined, level: "error" }) });
  const provider = await startFakeProvider(clock);
  const stopping = new AbortController();
  const workers: Promise<void>[] = [];

  async function close(): Promise<void> {
    stopping.abort();
    // Before the server, so that they can give their tasks back.
    await Promise.all(workers);
    await server.close();
    await provider.close();
  }

  try {
    const { password, ownerToken } = await createOwner(server);
    const admin = adminClient(server.url, ownerToken);
    const stage = { url: server.url, admin, clock, stopped: stopping.signal };
    const today = new Date(clock.now()).toISOString().slice(0, 10);
    const agents = await createFleet(admin, demoRegistry(provider.urlOf, today));
    await liveThroughPast(stage, agents);
    await holdOneAgent(admin);
    for (const agent of agents) {
      workers.push(runAgent(stage, agent));
      // It fails only when the server closes under it, or a visitor revokes the demo's token.
      feedTasks(stage, agent).catch(() => {});
    }
    return { url: server.url, link: `${server.url}/demo#${password}`, ownerToken, close };
  } catch (error) {
    await close();
    throw error;
  }
}
