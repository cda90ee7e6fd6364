import { onTestFinished } from "vitest";
import { judge } from "./checks/judge";
import { FOUND, missing, SUFFERED, wanted } from "./coverage";
import { alone, killInPaidAttempt, killServer, killWorker, OUTAGES, victimsIn } from "./faults";
import { CHANGES } from "./load/changes";
import { setUp } from "./load/set-up";
import { addTask, raceOnTask } from "./load/tasks";
import { sendTraffic } from "./load/traffic";
import { dice as seededDice } from "./parts/dice";
import { until } from "./parts/until";

/** From this many kills, a run has time for cuts that outlast a replica's life, and for leases to expire. */
const LONG_KILLS = 100;

async function repeat(site, dice, signal, act) {
  for (let round = 0; !signal.aborted; round++) {
    await act(site, dice, round);
    await dice.pause(...(act === addTask ? [300, 700] : [600, 2000]));
  }
}

function startLoad(site, dice, signal) {
  const actors = Object.entries({ ...CHANGES, addTask, raceOnTask });
  return Promise.all([
    sendTraffic(site, dice.fork("traffic"), signal),
    ...actors.map(([name, act]) => repeat(site, dice.fork(name), signal, act)),
  ]);
}

/** The first two kills make sure of an orphan and of a dead worker. */
async function kill(site, dice, kills, isLong) {
  await alone(site.servers[0], (server) => killInPaidAttempt(site, dice, server));
  await killWorker(site, dice);
  for (let done = 2; done < kills; done++) {
    site.isCalm = isLong && done > kills * 0.65;
    await dice.pause(...(site.servers.length > 1 ? [200, 1200] : [1000, 3000]));
    const idle = victimsIn(site).filter(({ turn }) => !turn.isLocked());
    if (dice.chance(0.25)) await killWorker(site, dice);
    else
      await alone(dice.pick(idle.length > 0 ? idle : victimsIn(site)), (server) =>
        killServer(site, dice, server),
      );
  }
}

async function causeOutages(site, dice, isKilling, isLong) {
  let left = Infinity;
  for (const outage of dice.deck(OUTAGES[site.name])) {
    // Outages go on past the kills until each has had its effect, but not for ever.
    if (!isKilling()) left = Math.min(left - 1, 20);
    if (left === 0 || (!isKilling() && missing(site, SUFFERED[site.name]).length === 0)) return;
    await outage(site, dice, isLong);
    await dice.pause(...(isLong ? [2000, 8000] : [100, 400]));
  }
}

async function stop({ servers, workers, journal }) {
  await Promise.all(workers.map((worker) => worker.stop()));
  await Promise.all(workers.flatMap(({ rivals }) => rivals));
  const isSettled = async () =>
    (await servers[0].api.calls.list.query({ outcome: "running" })).items.length === 0;
  await until("the orphans to be settled", isSettled).catch(({ message }) =>
    journal.violations.push(message),
  );
  for (const { name, process } of servers) {
    const { exitCode, all } = await process.stop();
    if (exitCode !== 0)
      journal.violations.push(`${name} stopped with status ${exitCode}: ${all.slice(-500)}`);
  }
}

async function runSite(site, dice, { kills, isLong, awaitsCoverage }) {
  await setUp(site, dice.fork("set-up"));
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  async function doHarm() {
    let isKilling = true;
    await Promise.all([
      kill(site, dice.fork("kills"), kills, isLong).then(() => (isKilling = false)),
      causeOutages(site, dice.fork("outages"), () => isKilling, isLong),
    ]);
    await Promise.all(site.servers.map((server) => server.ready()));
    // What is still missing then is reported with the rest.
    if (awaitsCoverage)
      await until("the traffic", () => missing(site, wanted(site)).length === 0).catch(() => {});
    ending.abort();
  }
  await Promise.all([startLoad(site, dice, ending.signal), doHarm()]);
  await stop(site);

  const violations = await judge(site);
  const unexercised = missing(site, [...SUFFERED[site.name], ...wanted(site), ...FOUND]);
  const name = site.disk ? `${site.name} (a full disk is ${site.disk.kind})` : site.name;
  return { name, counts: site.journal.counts, violations, unexercised };
}

/** Runs the sites side by side, sharing the kills out by their number of servers. Resolves to a report on each. */
export function faultRun(sites, { seed, kills, awaitsCoverage = true }) {
  const weights = sites.map(({ servers }) => servers.length + 1);
  const upTo = (end) => weights.slice(0, end).reduce((sum, weight) => sum + weight, 0);
  const killsUpTo = (end) => Math.round((kills * upTo(end)) / upTo(sites.length));
  return Promise.all(
    sites.map((site, index) => {
      const share = killsUpTo(index + 1) - killsUpTo(index);
      return runSite(site, seededDice(`${seed}/${site.name}`), {
        kills: share,
        isLong: kills >= LONG_KILLS,
        awaitsCoverage,
      });
    }),
  );
}
