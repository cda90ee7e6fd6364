import { expect, test } from "vitest";
import { charging, dimeFleet } from "@/tests/support/budgets";
import { fails, hangs } from "@/tests/support/mock-provider";
import { testServer } from "@/tests/support/server";
import { onPostgresql } from "@/tests/support/storage";
import { Ledger } from "./ledger";
import { orphanSweep } from "./settle-orphans";

/** A call that its provider keeps waiting, and a sweep that alone takes the call's replica for dead. */
async function doubtedCall(chain) {
  const fleet = await dimeFleet("postgresql", { chain });
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "total" } });
  let goOn;
  const [first] = chain.map((model) => fleet[model.split(":")[0]]);
  first.will((...exchange) => (goOn = (behaviour) => behaviour(...exchange)));
  const response = fleet.chat().catch(() => {});
  await expect.poll(() => goOn).toBeDefined();
  await fleet.ledger.commit();

  const { core } = await testServer("postgresql", { storage: fleet.storage });
  const ledger = new Ledger(core);
  let aheadMs = 3_600_000;
  const sweep = orphanSweep({ ...core, clock: { now: () => Date.now() + (aheadMs += 6000) } }, ledger);
  await sweep();
  return { ...fleet, goOn, response, sweep, sweeper: { core, ledger } };
}

onPostgresql("a sweep", () => {
  test("ends no call that has moved on meanwhile, so the new attempt is found when its replica dies", async () => {
    const { sweep, sweeper, goOn, paid, calls, attempts } = await doubtedCall(["local:m", "paid:m"]);
    const { db } = sweeper.core;
    const direct = db.direct.bind(db);
    paid.will(hangs());
    db.direct = async (work) => {
      db.direct = direct;
      goOn(fails(500));
      await expect.poll(() => paid.requests).toHaveLength(1);
      return direct(work);
    };
    await sweep();
    expect(await calls()).toMatchObject([{ outcome: "running", attempts: 2 }]);

    await sweep();
    expect(await calls()).toMatchObject([{ outcome: "failed", cause: "orphaned", model: "paid:m" }]);
    expect(await attempts()).toMatchObject([{ cause: "server_error" }, { costNanos: 100_000_000n }]);
  });

  test("that is repeated while the ledger fails leaves a ledger that can recover", async () => {
    const { sweep, sweeper, goOn, response, prisma } = await doubtedCall(["paid:m"]);
    const { db } = sweeper.core;
    const direct = db.direct.bind(db);
    db.direct = () => Promise.reject(new Error("the disk is full"));
    for (let round = 0; round < 3; round++) await expect(sweep()).rejects.toThrow("the disk is full");
    db.direct = direct;
    await sweep();
    goOn(charging(0.01));
    await response;
    expect(
      await prisma.spend.findFirst({ where: { account: "project:docs", period: "total" } }),
    ).toMatchObject({
      spentNanos: 100_000_000n,
      reservedNanos: 0n,
    });
  });
});
