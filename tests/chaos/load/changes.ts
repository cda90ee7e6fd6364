import { toUsd } from "@/common/money";
import { BINDS_EVERYWHERE_MS } from "../parts/journal";
import { until } from "../parts/until";
import { administer, CENT, createCaller, setBudget } from "./administer";
import { probe } from "./traffic";

/** Tries a ban at once, and keeps some for long enough to bind on every replica. */
async function tryBan(site, dice, caller, mayLinger = true) {
  await probe(site, caller);
  await dice.pause(200, 900);
  if (mayLinger && site.servers.length > 1 && dice.chance(0.3))
    await dice.pause(BINDS_EVERYWHERE_MS, BINDS_EVERYWHERE_MS + 500);
  await probe(site, caller);
}

async function hold(site, dice, round) {
  const caller = dice.pick([site.callers.open, site.callers.tight, site.callers.worker]);
  const { project, agent } = caller;
  const isWide = dice.chance(0.3) && !site.isCalm;
  const scope = isWide ? dice.pick(["fleet", "project"]) : "agent";
  const target = { fleet: {}, project: { project }, agent: { project, agent } }[scope];
  const reason = `round ${round}.`;
  const isStored = (id, test) => (ledger) => ledger.hold.some((row) => row.id === id && test(row));
  const placed = await administer(
    site,
    dice,
    "hold.place",
    (api) => api.holds.place.mutate({ scope, ...target, reason }),
    ({ id }) => ({ mention: id, isStored: isStored(id, () => true) }),
  );
  const covers = (facts) => Object.entries(target).every(([field, value]) => facts[field] === value);
  const ban = site.journal.ban("a hold", placed.server, {
    covers,
    refusal: RegExp(`Reason: round ${round}\\.`),
  });
  await tryBan(site, dice, caller, !isWide);
  ban.lift();

  // A try that got no reply may have placed one too.
  const list = () => dice.pick(site.servers).api.holds.list.query({ state: "active" });
  for (const { id } of (await until("the list of holds", list)).items)
    await administer(
      site,
      dice,
      "hold.release",
      (api) => api.holds.release.mutate({ id }),
      () => ({ mention: id, isStored: isStored(id, ({ releasedAt }) => releasedAt) }),
    );
}

async function lowerCeiling(site, dice) {
  const isFleet = dice.chance(0.15);
  const name = isFleet ? "fleet" : "moving";
  async function move(from, ceiling) {
    const { previous, server, tries } = await administer(
      site,
      dice,
      isFleet ? "fleet.ceiling" : "project.set",
      ({ projects }) =>
        isFleet ? projects.setFleetCeiling.mutate({ ceiling }) : projects.set.mutate({ name, ceiling }),
      // The next change finds out whether this one was kept.
      () => ({ mention: `after {"ceiling":"${ceiling}"}`, isStored: () => true }),
    );
    if (previous !== from && !(tries > 1 && previous === ceiling))
      site.journal.violations.push(`an acknowledged change is lost: the ceiling of ${name} was not ${from}`);
    return server;
  }
  const ceiling = dice.pick(["local", "free"]);
  const covers = ({ project }) => isFleet || project === name;
  const refusal = /cost_lane_ceiling_exceeded/;
  const ban = site.journal.ban("a lowered ceiling", await move("paid", ceiling), {
    covers,
    ceiling,
    refusal,
  });
  await tryBan(site, dice, site.callers.moving, !isFleet);
  ban.lift();
  await move(ceiling, "paid");
}

async function revokeKey(site, dice) {
  const caller = await createCaller(site, dice, "open", "passing");
  site.callers.passing = caller;
  await probe(site, caller);
  const id = caller.credential;
  const { server } = await administer(
    site,
    dice,
    "key.revoke",
    (api) => api.keys.revoke.mutate({ id }),
    () => ({ mention: id, isStored: (ledger) => ledger.key.some((row) => row.id === id && row.revokedAt) }),
  );
  const covers = ({ credential }) => credential === id;
  site.journal.ban("a revoked key", server, { covers, refusal: /unauthorized/ });
  await tryBan(site, dice, caller);
}

/** One more call fits, and several race for it. */
async function raiseBudget(site, dice, round) {
  await setBudget(site, dice, "tight", BigInt(round + 4) * CENT);
  await Promise.all([1, 2, 3].map(() => probe(site, site.callers.tight)));
}

async function startRun(site, dice, round) {
  const [ceiling, limitNanos] = [round % 2 ? "free" : undefined, (5n * CENT) / 2n];
  const { id, key } = await administer(
    site,
    dice,
    "run.start",
    (api) =>
      api.runs.start.mutate({ project: "open", program: "chaos", ceiling, budgetUsd: toUsd(limitNanos) }),
    ({ id }) => ({ mention: id, isStored: (ledger) => ledger.run.some((row) => row.id === id) }),
  );
  site.journal.allow(`run:${id}`, limitNanos);
  site.callers.run = {
    key,
    project: "open",
    credential: id,
    accounts: [`run:${id}`],
    ceilings: { run: ceiling },
  };
  await Promise.all([1, 2, 3].map(() => probe(site, site.callers.run)));
}

/** Each is repeated for as long as the run lasts, beside the others. */
export const CHANGES = { hold, lowerCeiling, revokeKey, raiseBudget, startRun };
