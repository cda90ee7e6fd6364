import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { SPEND_RANGES } from "@/common/spend";
import { Database } from "@/server/db/database";
import { emptyDatabase, onBothDatabases } from "@/tests/support/storage";
import { DAY_MS, dayNumber } from "./periods";
import { sumSpend } from "./queries/spend-groups";
import { slideSpendWindows } from "./slide-spend-windows";
import { rollUpSpend } from "./spend-rollups";

const FIRST_DAY = dayNumber("2027-12-17");
const dayOf = (number) => new Date(number * DAY_MS).toISOString().slice(0, 10);
const running = new AbortController().signal;

const NAMES = {
  project: ({ call }) => `\n${call.project}`,
  model: ({ attempt }) => `\n${attempt.model}`,
  provider: ({ attempt }) => `\n${attempt.model.split(":")[0]}`,
  agent: ({ call }) => `${call.project}\n${call.agent ?? ""}`,
  task: ({ call }) => `${call.project}\n${call.taskId ?? ""}`,
};

const settlement = (
  day,
  { project = "docs", agent = "ada", taskId = null, model = "a:m", costNanos = 1n } = {},
) => ({
  call: { project, agent, taskId },
  attempt: { day: dayOf(day), model, lane: "paid", costNanos },
});

async function ledgerOn(dialect) {
  const db = await Database.open(await emptyDatabase(dialect), "server");
  onTestFinished(() => db.close());
  const booked = [];
  return {
    db,
    async book(settlements) {
      booked.push(...settlements);
      await db.direct(async () => rollUpSpend(db, settlements));
    },
    slide: (today) => slideSpendWindows(db, dayOf(today), running),
    async expectExact(today, by, days, { project, limit, lastDay = today } = {}) {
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
      const filter = { by, days, project, lastDay: dayOf(lastDay), today: dayOf(today) };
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
  slides: fc.constantFrom(true, true, false),
  attempts: fc.array(
    fc.record({
      lateDays: fc.constantFrom(0, 0, 0, 0, 0, 1, 6, 7, 40, 364, 365),
      project: fc.constantFrom("docs", "web"),
      agent: fc.constantFrom("ada", "bo", "cy", null),
      taskId: fc.constantFrom("t1", "t2", "ada", null),
      model: fc.constantFrom("a:m", "a:n", "b:m"),
      costNanos: fc.option(fc.bigInt(0n, 2n ** 54n)),
    }),
    { maxLength: 5 },
  ),
});

onBothDatabases("spend windows", (dialect) => {
  test("every range matches the attempts, however late they are booked and whether or not it has slid", async () => {
    const { book, slide, expectExact } = await ledgerOn(dialect);
    let today = FIRST_DAY;
    for (const [n, { passDays, slides, attempts }] of fc.sample(step, { seed: 7, numRuns: 30 }).entries()) {
      today += passDays;
      await book(attempts.map((each) => settlement(today - each.lateDays, each)));
      if (slides) await slide(today);
      const options = { project: n % 3 ? undefined : "web", limit: n % 2 ? undefined : 2 };
      for (const by of Object.keys(NAMES))
        await Promise.all(SPEND_RANGES.map((days) => expectExact(today, by, days, options)));
    }
  });

  test("other ranges come from the rollups, also once the windows have gone", async () => {
    const { book, slide, expectExact } = await ledgerOn(dialect);
    await book([settlement(FIRST_DAY), settlement(FIRST_DAY + 1)]);
    await expectExact(FIRST_DAY + 1, "agent", 1);
    await slide(FIRST_DAY + 400);
    await slide(FIRST_DAY + 402);
    await expectExact(FIRST_DAY + 402, "agent", 7, { lastDay: FIRST_DAY + 3 });
  });

  test("once slid they answer without the rollups, and go when a year has passed", async () => {
    const { db, book, slide, expectExact } = await ledgerOn(dialect);
    const agents = Array.from({ length: 120 }, (_, n) => `agent-${n}`);
    const spend = (day) => book(agents.map((agent, n) => settlement(day, { agent, costNanos: BigInt(n) })));
    await spend(FIRST_DAY);
    await spend(FIRST_DAY + 6);
    const today = FIRST_DAY + 7;
    // Two replicas slide while calls settle.
    const settle = async () => {
      for (let round = 0; round < 5; round++) await spend(today);
    };
    await Promise.all([slide(today), slide(today), settle()]);
    await slide(today);
    await db.prisma.spendRollup.deleteMany();
    for (const by of Object.keys(NAMES)) for (const days of [7, 30]) await expectExact(today, by, days);

    await slide(today + 365);
    await slide(today + 367);
    expect(await db.prisma.spendWindow.count()).toBe(0);
  });
});
