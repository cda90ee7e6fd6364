import { call } from "./call.mjs";

const MAX_IN_FLIGHT = 24;

/** What a call asks for, whoever makes it. */
export function planCall(dice) {
  const chain = dice.pick(["ladder", "ladder", "ladder", "paid", "paid", "free"]);
  if (chain === "paid" && dice.chance(0.2)) return { chain, wire: "embeddings" };
  const stream = dice.chance(0.5);
  return {
    chain,
    wire: dice.pick(["chat", "messages", "responses"]),
    stream,
    aborts: stream && dice.chance(0.3),
  };
}

/** Counts what a call has shown to be exercised. */
export function noteEnding({ journal }, { facts, outcome, text, endedAt }) {
  journal.count("calls");
  if (outcome === "answered") journal.count(`answers on the ${facts.wire} wire`);
  if (outcome === "answered" && facts.stream) journal.count("whole streams");
  if (outcome === "aborted") journal.count("aborted streams");
  if (outcome === "budget_exhausted")
    journal.count(`refusals by a ${facts.accounts[0].split(":")[0]}'s budget`);
  const levels = Object.keys(facts.ceilings).filter((level) => facts.ceilings[level]);
  if (outcome === "cost_lane_ceiling_exceeded" && levels.length === 1)
    journal.count(`refusals by a ${levels[0]}'s ceiling`);
  for (const ban of journal.bans) {
    if (ban.liftedAt < endedAt || !ban.covers(facts) || !ban.refusal.test(text)) continue;
    if (ban.binds(facts, facts.issuedAt, endedAt)) journal.count(`refusals after ${ban.kind}`);
    // Only a hold's refusal names the very ban that it comes from.
    if (ban.kind === "a hold" && !ban.knownSince.has(facts.server)) ban.knownSince.set(facts.server, endedAt);
  }
}

let issued = 0;

/** A caller is `{ key, project, agent, credential, accounts, ceilings }`. */
export async function callAs(site, { key, ...caller }, server, plan) {
  const ceilings = { ...caller.ceilings, server: server.ceiling, header: plan.header };
  const facts = { ...caller, ...plan, id: ++issued, server: server.name, ceilings };
  const ending = await call(server.url, key, facts);
  noteEnding(site, ending);
  return ending.outcome;
}

/** Asks every server for a paid answer at once. */
export function probe(site, caller) {
  return Promise.all(
    site.servers.map((server) => callAs(site, caller, server, { chain: "paid", wire: "chat" })),
  );
}

/** About twenty calls a second, whether or not earlier ones have ended. */
export async function sendTraffic(site, dice, signal) {
  const inFlight = new Set();
  while (!signal.aborted) {
    await dice.pause(20, 80);
    const header = dice.chance(0.12) ? dice.pick(["local", "free"]) : undefined;
    const caller = dice.pick(Object.values(site.callers));
    const [server, plan] = [dice.pick(site.servers), { ...planCall(dice), header }];
    if (inFlight.size >= MAX_IN_FLIGHT) continue;
    const ending = callAs(site, caller, server, plan).then(() => inFlight.delete(ending));
    inFlight.add(ending);
  }
  await Promise.all(inFlight);
}
