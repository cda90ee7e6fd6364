import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import type { Logger } from "pino";
import { type Clock, systemClock } from "@/common/clock";
import { Problem } from "@/common/errors";
import { checkSecret } from "./access/check-secret";
import { type Core, closeCore, openCore } from "./access/core";
import { KeyCache } from "./access/key-cache";
import { Logins } from "./access/logins";
import { offerSetup } from "./access/people/offer-setup";
import { Throttle } from "./access/throttle";
import { Watchdog } from "./alerts/watchdog";
import { Drain } from "./api/drain";
import { createHttpServer } from "./api/http-server";
import { hubQuotas } from "./api/hub/quotas";
import type { Services } from "./api/services";
import type { Config } from "./config";
import { Gateway } from "./gateway/gateway";
import { openHub } from "./hub/hub";
import { Presence } from "./hub/presence";
import { periodicJobs } from "./jobs/periodic-jobs";
import { Scheduler } from "./jobs/scheduler";
import { Ledger } from "./ledger/ledger";
import { orphanSweep } from "./ledger/settle-orphans";
import { PolicyStore } from "./routing/policy-store";

// While calls pile up, V8 concludes that their objects are long-lived and makes them in the old generation from then
// on, where each keeps its whole request alive until a full collection.
setFlagsFromString("--no-allocation-site-pretenuring");

export interface RunningServer {
  /** Where people reach it. */
  url: string;
  /** Where it listens, whatever the public URL. */
  localUrl: string;
  /** While there is no owner, a one-time link that creates one. */
  setupUrl?: string;
  services: Services;
  /** Calls in flight may finish until `cutOff` resolves, and are then cut. Without it they are cut at once. */
  close(cutOff?: Promise<unknown>): Promise<void>;
}

function listeningUrl({ address, port, family }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}

async function serve(core: Core): Promise<RunningServer> {
  const { config, clock, log } = core;
  await checkSecret(core);
  // Subscribers run in this order, so the gateway rechecks its calls against keys and policy that are already new.
  const keys = new KeyCache(core);
  const policy = await PolicyStore.open(core);
  const presence = new Presence(core);
  const ledger = new Ledger(core);
  const sweepOrphans = orphanSweep(core, ledger);
  await sweepOrphans();
  const setupPath = await offerSetup(core);
  const watchdog = new Watchdog(core, policy);
  const gateway = new Gateway(core, policy, ledger, watchdog);
  const hub = openHub(core, presence);
  const services: Services = {
    ledger,
    watchdog,
    gateway,
    core,
    logins: new Logins(core),
    throttle: new Throttle(clock),
    quotas: hubQuotas(clock),
    keys,
    policy,
    presence,
    hub,
    drain: new Drain(),
  };
  const app = createHttpServer(services);
  const scheduler = new Scheduler(periodicJobs(core, policy, hub, gateway, watchdog, sweepOrphans), log);

  async function stop(cutOff?: Promise<unknown>): Promise<void> {
    // The jobs run on meanwhile, or other replicas would take this one for dead and settle its calls.
    await Promise.race([services.drain.begin(), cutOff]);
    await gateway.close();
    await scheduler.stop();
    await app.close();
    await watchdog.alerts.write().catch(() => {});
    await ledger.close().catch(() => {});
    await presence.close().catch(() => {});
  }

  await app.listen({ port: config.port, host: config.host }).catch(async (error: NodeJS.ErrnoException) => {
    await stop();
    if (error.code !== "EADDRINUSE") throw error;
    throw new Problem("conflict", `Port ${config.port} is in use. Stop what is on it, or pass --port.`);
  });
  const localUrl = listeningUrl(app.server.address() as AddressInfo);
  const url = config.publicUrl ?? localUrl;
  const close = (cutOff?: Promise<unknown>) => stop(cutOff).then(() => closeCore(core));
  return { url, localUrl, setupUrl: setupPath && url + setupPath, services, close };
}

export async function startServer(
  config: Config,
  { clock = systemClock, log }: { clock?: Clock; log: Logger },
): Promise<RunningServer> {
  const core = await openCore(config, clock, log, "server");
  // Left open, it would keep alive a process that serves nothing and that no supervisor restarts.
  return serve(core).catch(async (error: unknown) => {
    await closeCore(core);
    throw error;
  });
}
