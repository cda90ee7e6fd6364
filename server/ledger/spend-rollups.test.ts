import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "@/server/db/database";
import { emptyDatabase, onBothDatabases } from "@/tests/support/storage";
import { DAY_MS } from "./periods";
import { sumSpend } from "./queries/spend-groups";
import { rollUpSpend } from "./spend-rollups";

const dayNumber = (day) => Date.parse(day) / DAY_MS;
const FIRST_DAY = dayNumber("2027-12-17");
const dayOf = (number) => new Date(number * DAY_MS).toISOString().slice(0, 10);

const NAMES = {
  project: ({ call }) => `\n${call.project}`,
  model: ({ attempt }) => `\n${attempt.model}`,
  provider: ({ attempt }) => `\n${attempt.model.split(":")[0]}`,
  agent: ({ call }) => `${call.project}\n${call.agent ?? ""}`,
  task: ({ call }) => `${call.project}\n${call.taskId ?? ""}`,
};

const settlement = (
  day,
  { project = "docs", agent = "ada", taskId = null, model = "a:m", lane = "paid", costNanos = 1n } = {},
) => ({
  call: { project, agent, taskId },
  attempt: { day: dayOf(day), model, lane, costNanos },
});

async function ledgerOn(dialect) {
  const db = await Database.open(await emptyDatabase(dialect), "server");
  onTestFinished(() => db.close());
  const booked = [];
  return {
    async book(settlements) {
      booked.push(...settlements);
      await db.direct(async () => rollUpSpend(db, settlements));
    },
    async namesOn(day, limit) {
      const sums = await sumSpend(db.prisma, { by: "agent", days: 1, lastDay: dayOf(day) }, { limit });
      return sums.map(({ name }) => name);
    },
    async expectExact(lastDay, by, days, { project, limit } = {}) {
      const expected = {};
      for (const each of booked) {
        const age = lastDay - dayNumber(each.attempt.day);
        if (age < 0 || age >= days || (project && each.call.project !== project)) continue;
        const { attempts, unpriced, costNanos } = expected[NAMES[by](each)] ?? {
          attempts: 0,
          unpriced: 0,
          costNanos: 0n,
        };
        expected[NAMES[by](each)] = {
          attempts: attempts + 1,
          unpriced: unpriced + Number(each.attempt.costNanos === null),
          costNanos: costNanos + (each.attempt.costNanos ?? 0n),
        };
      }
      const filter = { by, days, project, lastDay: dayOf(lastDay) };
      const sums = await sumSpend(db.prisma, filter, { limit });
      const costs = Object.values(expected).map(({ costNanos }) => costNanos);
      expect(sums.map(({ costNanos }) => costNanos)).toEqual(
        costs.sort((a, b) => Number(b - a)).slice(0, limit),
      );
      for (const sum of sums) expect(sum).toMatchObject(expected[sum.key]);
    },
  };
}

const step = fc.record({
  // A change of time zone sets the date back.
  passDays: fc.constantFrom(0, 1, 1, 1, 5, 6, 22, 59, 180, -1),
  endedDaysAgo: fc.constantFrom(0, 0, 1, 2, 6, 30, 200, -3),
  attempts: fc.array(
    fc.record({
      lateDays: fc.constantFrom(0, 0, 0, 0, 0, 1, 6, 7, 40, 364, 365),
      project: fc.constantFrom("docs", "web"),
      agent: fc.constantFrom("ada", "bo", "cy", null),
      taskId: fc.constantFrom("t1", "t2", "ada", null),
      model: fc.constantFrom("a:m", "a:n", "b:m"),
      lane: fc.constantFrom("paid", "paid", "free"),
      costNanos: fc.option(fc.bigInt(0n, 2n ** 54n)),
    }),
    { maxLength: 5 },
  ),
});

onBothDatabases("spend by range", (dialect) => {
  test("every range matches the attempts, however late they are booked", async () => {
    const { book, expectExact } = await ledgerOn(dialect);
    let today = FIRST_DAY;
    for (const [n, { passDays, endedDaysAgo, attempts }] of fc
      .sample(step, { seed: 7, numRuns: 40 })
      .entries()) {
      today += passDays;
      await book(attempts.map((each) => settlement(today - each.lateDays, each)));
      const options = { project: n % 3 ? undefined : "web", limit: n % 2 ? undefined : 2 };
      for (const by of Object.keys(NAMES))
        await Promise.all(
          [1, 2, 7, 41, 366].map((days) => expectExact(today - endedDaysAgo, by, days, options)),
        );
    }
  });

  test("an agent that spent only before and after a range does not crowd out one whose cost is unknown", async () => {
    const { book, expectExact } = await ledgerOn(dialect);
    for (const agent of ["ada", "bo", "cy", "di"])
      await book([settlement(FIRST_DAY, { agent }), settlement(FIRST_DAY + 2, { agent })]);
    await book([settlement(FIRST_DAY + 1, { agent: "ed", costNanos: null })]);
    await expectExact(FIRST_DAY + 1, "agent", 1, { limit: 1 });
  });

  test("agents that spent the same keep their order when one of them spends again", async () => {
    const { book, namesOn } = await ledgerOn(dialect);
    const agents = [..."abcdefg"];
    await book(agents.map((agent) => settlement(FIRST_DAY, { agent })));
    const dearest = await namesOn(FIRST_DAY, 3);
    await book([settlement(FIRST_DAY + 1, { agent: dearest[0] })]);
    expect(await namesOn(FIRST_DAY, 3)).toEqual(dearest);
    expect(await namesOn(FIRST_DAY)).toEqual(agents);
  });

  test("replicas that book to different days at once keep every range exact", async () => {
    const { book, expectExact } = await ledgerOn(dialect);
    const agents = Array.from({ length: 40 }, (_, n) => `agent-${n}`);
    const replica = async (days) => {
      for (const day of days)
        await book(agents.map((agent, n) => settlement(FIRST_DAY + day, { agent, costNanos: BigInt(n) })));
    };
    await Promise.all([replica([0, 1, 2, 3, 4]), replica([4, 3, 2, 1, 0]), replica([2, 0, 4, 1, 3])]);
    for (const day of [0, 1, 2, 3, 4])
      for (const days of [1, 3]) await expectExact(FIRST_DAY + day, "agent", days);
  });
});
