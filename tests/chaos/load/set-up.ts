import { startProviders } from "../parts/providers";
import { until } from "../parts/until";
import { CENT, createCaller, setBudget } from "./administer";
import { startWorker } from "./tasks";

const PROJECTS = {
  open: "paid",
  funded: "paid",
  tight: "paid",
  moving: "paid",
  work: "paid",
  thrifty: "free",
};

/** Gives a site its providers, projects, `callers` and `workers`. */
export async function setUp(site, dice) {
  const { servers, journal } = site;
  await Promise.all(servers.map((server) => server.ready()));
  const [{ api }] = servers;
  await api.registry.applyImport.mutate({ text: await startProviders(journal, dice) });
  for (const [name, ceiling] of Object.entries(PROJECTS)) await api.projects.set.mutate({ name, ceiling });
  await setBudget(site, dice, "funded", 1_000_000n * CENT);
  await setBudget(site, dice, "tight", 3n * CENT);

  const caller = (...grant) => createCaller(site, dice, ...grant);
  site.callers = {
    open: await caller("open", "open"),
    modest: await caller("open", "modest", { key: "local" }),
    thrifty: await caller("thrifty", "thrifty", { project: "free" }),
    funded: await caller("funded", "funded"),
    tight: await caller("tight", "tight"),
    moving: await caller("moving", "moving"),
    worker: await caller("work", "worker-1"),
    racer: await caller("work", "racer"),
  };
  const second = await caller("work", "worker-2");
  for (const server of servers)
    await until("the budget", async () => (await server.api.projects.show.query({ name: "tight" })).budget);
  site.workers = [site.callers.worker, second].map((worker, index) =>
    startWorker(site, dice.fork(worker.agent), servers[index % servers.length], worker),
  );
}
