import { expect, test } from "vitest";
import { onBothDatabases } from "@/tests/support/storage";
import { ACTIONS } from "./actions";
import { checkPromises } from "./promises";
import { openWorld } from "./world";

const ROUNDS = 120;
const ACTIONS_AT_ONCE = 6;

async function simulate(dialect, seed, tamper = (server) => server) {
  const world = await openWorld(dialect, seed, tamper);
  let before = { holds: [], ended: new Map() };
  for (let round = 0; round < ROUNDS; round++) {
    const actions = Array.from({ length: ACTIONS_AT_ONCE }, () => world.pick(ACTIONS)(world, before));
    await Promise.allSettled(actions);
    await Promise.all(actions);
    await world.upheave();
    before = await checkPromises(world, before);
  }
  return { world, endings: new Set(Array.from(before.ended.values(), ({ ending }) => ending)) };
}

/** Breaks a running server from outside, by swapping parts of the client that its transactions are given. */
const inTransactions = (partsFor) => (server) => {
  const { db } = server.core;
  const transaction = db.transaction.bind(db);
  db.transaction = (work) =>
    transaction((tx) => work(new Proxy(tx, { get: (_, name) => partsFor(tx)[name] ?? tx[name] })));
  return server;
};

const withoutWriteFence = inTransactions((tx) => ({
  $queryRaw(strings, ...values) {
    if (!Array.isArray(strings)) return tx.$queryRaw(strings);
    const unfenced = strings.map((text) => text.replace('t.id = l."liveTaskId"', 't.id = l."taskId"'));
    return tx.$queryRaw(Object.assign(unfenced, { raw: unfenced }), ...values);
  },
}));

const withoutGatewayFence = inTransactions((tx) => ({
  event: { create: ({ data }) => tx.event.create({ data: { ...data, subjects: "[]" } }) },
}));

const withoutHoldCheck = inTransactions((tx) => ({ hold: { ...tx.hold, findMany: async () => [] } }));

onBothDatabases("a simulated fleet", (dialect) => {
  test.each([1, 2])(
    "keeps its promises through holds, crashes, restarts and clock jumps (seed %i)",
    { timeout: 180_000 },
    async (seed) => {
      const { world, endings } = await simulate(dialect, seed);
      expect([...endings]).toEqual(expect.arrayContaining(["completed", "held", "expired"]));
      expect(world.provider.requests.length).toBeGreaterThan(10);
      expect(world.servers.flatMap(({ logs }) => logs.filter(({ level }) => level >= 50))).toEqual([]);
    },
  );
});

test.each([
  ["writes are not fenced", withoutWriteFence, /one live lease and one result, but/],
  ["the gateway is not told of lost leases", withoutGatewayFence, /a lost lease called a model/],
  ["claims do not check holds", withoutHoldCheck, /A hold binds, but a (claim passed|lease outlived)/],
])("the simulation fails when %s", { timeout: 180_000 }, async (_, tamper, breach) => {
  await expect(simulate("sqlite", 1, tamper)).rejects.toThrow(breach);
});
