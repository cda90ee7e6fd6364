import { setTimeout as sleep } from "node:timers/promises";
import { callAs, probe } from "./load/traffic";
import { BINDS_EVERYWHERE_MS } from "./parts/journal";
import { until } from "./parts/until";

/** Long enough for the other replicas to settle the calls of the one that is cut off. */
const TAKEN_FOR_DEAD_MS = 19_000;

/** In the calm that ends a long run one replica is spared, since only a hub that has been up for a while expires leases. */
export function victimsIn({ servers, isCalm }) {
  return isCalm && servers.length > 1 ? servers.slice(1) : servers;
}

/** One fault at a time befalls a server, and each finds it ready. */
export function alone(server, fault) {
  return server.turn.runExclusive(async () => {
    await server.ready();
    await fault(server);
  });
}

/** Acts in the very tick of an event, or once it has been waited for in vain. */
function atMoment(journal, event, patienceMs, act) {
  return new Promise((resolve) => {
    const fire = () => {
      clearTimeout(timer);
      journal.off(event, fire);
      resolve(act());
    };
    const timer = setTimeout(fire, patienceMs);
    journal.on(event, fire);
  });
}

function killNow({ journal }, server) {
  server.kill();
  journal.count("servers killed");
}

/** Kills a server while a provider has its paid request in hand and has not answered. */
export async function killInPaidAttempt(site, dice, server) {
  const { journal } = site;
  const event = `paid request from ${server.name}`;
  let isDead = false;
  journal.once(event, () => {
    killNow(site, server);
    isDead = true;
  });
  const [caller, plan] = [site.callers.funded, { chain: dice.pick(["paid", "ladder"]), wire: "chat" }];
  await until(event, () => isDead || callAs(site, caller, server, plan).then(() => isDead));
}

export function killServer(site, dice, server) {
  if (!server.ceiling && dice.chance(0.4)) return killInPaidAttempt(site, dice, server);
  const event = dice.pick([
    `acknowledgement from ${server.name}`,
    `free request from ${server.name}`,
    "nothing",
  ]);
  return atMoment(site.journal, event, dice.between(0, 800), () => killNow(site, server));
}

export function killWorker({ journal, workers }, dice) {
  const worker = dice.pick(workers);
  return atMoment(journal, `execution by ${worker.agent}`, 700, async () => {
    await dice.pause(0, 200);
    worker.kill();
    journal.count("workers killed");
  });
}

async function restartDatabase({ database, journal, isCalm }) {
  if (isCalm) return;
  await database.crashAndRestart();
  journal.count("restarts of PostgreSQL");
}

/** Does `during` to the link of one replica that is up. */
async function withBadLink(site, dice, state, during) {
  await alone(dice.pick(victimsIn(site)), async (server) => {
    server.link.set(state);
    await during(server);
    server.link.set("open");
  });
}

const cutOff = (state) => (site, dice, isLong) =>
  withBadLink(site, dice, state, async (server) => {
    const covers = (facts) => facts.server === server.name;
    // No server has acknowledged this one, so it has the full time to bind.
    const ban = site.journal.ban("a cut from the database", {}, { covers, refusal: /./ });
    const shortMs = state === "silent" ? BINDS_EVERYWHERE_MS + 50 : dice.between(200, 1500);
    await sleep(isLong && dice.chance(0.3) ? TAKEN_FOR_DEAD_MS : shortMs);
    const asked = callAs(site, site.callers.open, server, { chain: "free", wire: "chat" });
    await Promise.race([asked, sleep(1000)]);
    ban.lift();
    site.journal.count(`${state} links`);
  });

const loseReplies = (site, dice) =>
  withBadLink(site, dice, "forgetful", async ({ link }) => {
    const luck = dice.fork(dice.between(0, 1e9));
    link.losesReply = () => {
      const isLost = luck.chance(0.4);
      if (isLost) site.journal.count("replies to a commit lost");
      return isLost;
    };
    await dice.pause(1500, 2500);
  });

/** With `endsInKill`, the server dies with what it could not write. */
const fillDisk = (endsInKill) => (site) =>
  alone(site.servers[0], async (server) => {
    const { disk, journal } = site;
    await disk.fill(server.process.pid);
    await until("the ledger to fail", async () =>
      (await server.readiness()).reasons?.includes("ledger_failing"),
    );
    const outcomes = await Promise.all([1, 2, 3].map(() => probe(site, site.callers.funded)));
    // A hold or a ceiling that came before the disk filled turns the calls away sooner, and proves nothing.
    if (outcomes.flat().some((outcome) => ["answered", "unavailable"].includes(outcome)))
      journal.count(`paid calls on a full disk${endsInKill ? ", then a kill" : ""}`);
    if (endsInKill) killNow(site, server);
    await disk.free(endsInKill ? undefined : server.process.pid);
  });

/** What goes wrong with each site's storage, one thing at a time. */
export const OUTAGES = {
  PostgreSQL: [restartDatabase, cutOff("reset"), cutOff("silent"), loseReplies],
  SQLite: [fillDisk(true), fillDisk(false)],
};
