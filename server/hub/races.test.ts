import { expect, test } from "vitest";
import { LEASE_LOST, sweep, testHub } from "@/tests/support/hub";
import { roadblock } from "@/tests/support/roadblock";
import { onPostgresql } from "@/tests/support/storage";

const LOCK_LEASES = 'SELECT 1 FROM "Lease" FOR UPDATE';
const RENEWING = 'UPDATE "Lease" SET "renewedAt"';
const SWEEPING = 'l."renewedAt" <=';
const FINISHING = "l.hash = ANY";
const STOPPING = "(l.project =";
const PROJECT = { scope: "project", project: "docs" };

async function claimed() {
  const fleet = await testHub("postgresql");
  const id = await fleet.addTask();
  return { ...fleet, id, leaseToken: (await fleet.ada.claim()).leaseToken };
}

/** Starts each party once the one before it is waiting, then lets them all go. */
async function inOrder(fleet, lockingSql, ...parties) {
  const block = await roadblock(fleet, lockingSql);
  const results = [];
  for (const [start, waitsIn] of parties) {
    results.push(start());
    await block.stopped(waitsIn);
  }
  await block.lift();
  return Promise.all(results);
}

onPostgresql("a forced race", () => {
  test("a hold waits for a claim that has passed its check, and then ends that lease", async () => {
    const fleet = await testHub("postgresql");
    const id = await fleet.addTask();
    const [{ leaseToken }] = await inOrder(
      fleet,
      'LOCK TABLE "Lease" IN SHARE MODE',
      [fleet.ada.claim, 'INSERT INTO "Lease"'],
      [() => fleet.hold(PROJECT), "pg_advisory_xact_lock("],
    );
    expect(await fleet.task(id)).toMatchObject({ state: "queued", attempts: 0, ending: "held" });
    expect(await fleet.ada.progress({ leaseToken, phase: "execution_started" })).toEqual(LEASE_LOST);
  });

  test("a claim that arrives while a hold is being written is held", async () => {
    const fleet = await testHub("postgresql");
    await fleet.addTask();
    const [, claim] = await inOrder(
      fleet,
      'LOCK TABLE "AuditEntry" IN SHARE MODE',
      [() => fleet.hold(PROJECT), "AuditEntry"],
      [fleet.ada.claim, "pg_advisory_xact_lock_shared"],
    );
    expect(claim.outcome).toBe("held");
    expect(await fleet.prisma.lease.count()).toBe(0);
  });

  test("a claim neither waits for a task that another transaction has, nor for another claim's lock", async () => {
    const fleet = await testHub("postgresql");
    const [first, second] = [await fleet.addTask(), await fleet.addTask()];
    const block = await roadblock(
      fleet,
      `SELECT pg_advisory_xact_lock_shared(4700, hashtext(current_schema())); SELECT 1 FROM "Task" WHERE id = '${first}' FOR UPDATE`,
    );
    expect((await fleet.ada.claim()).task.id).toBe(second);
    await block.lift();
  });

  test("a heartbeat and a finish behind a hold are refused", async () => {
    const { ada, leaseToken, ...fleet } = await claimed();
    const [, ...replies] = await inOrder(
      fleet,
      LOCK_LEASES,
      [() => fleet.hold(PROJECT), STOPPING],
      [() => ada.heartbeat({ leaseToken }), RENEWING],
      [() => ada.finish({ leaseToken, outcome: "completed", result: "late" }), FINISHING],
    );
    expect(replies).toEqual([LEASE_LOST, LEASE_LOST]);
    expect(await fleet.task(fleet.id)).toMatchObject({ state: "queued", result: null });
  });

  test("a finish ahead of a hold keeps its result", async () => {
    const { ada, leaseToken, ...fleet } = await claimed();
    await inOrder(
      fleet,
      LOCK_LEASES,
      [() => ada.finish({ leaseToken, outcome: "completed", result: "in time" }), FINISHING],
      [() => fleet.hold(PROJECT), STOPPING],
    );
    expect(await fleet.task(fleet.id)).toMatchObject({ state: "completed", result: "in time" });
  });

  const sweepLater = (fleet, ms) => () => {
    fleet.clock.advance(ms);
    return sweep(fleet);
  };

  test("a renewal between the sweep's scan and its write saves the lease", async () => {
    const { ada, leaseToken, ...fleet } = await claimed();
    await fleet.pass(60_000, () => ada.heartbeat({ leaseToken }));
    await fleet.pass(45_000);
    await inOrder(
      fleet,
      LOCK_LEASES,
      [() => ada.heartbeat({ leaseToken }), RENEWING],
      [sweepLater(fleet, 15_000), SWEEPING],
    );
    expect((await fleet.task(fleet.id)).state).toBe("running");
  });

  test("progress between the sweep's scan and its nudge means no nudge", async () => {
    const { ada, leaseToken, ...fleet } = await claimed();
    await fleet.pass(14 * 60_000, () => ada.heartbeat({ leaseToken }));
    while (fleet.clock.now() - (await fleet.prisma.lease.findFirst()).activeAt < 15 * 60_000 - 15_000)
      await fleet.pass(1000, () => ada.heartbeat({ leaseToken }));
    await inOrder(
      fleet,
      LOCK_LEASES,
      [() => ada.progress({ leaseToken, phase: "execution_started" }), RENEWING],
      [sweepLater(fleet, 15_000), SWEEPING],
    );
    expect(await fleet.prisma.activity.count({ where: { kind: "nudged" } })).toBe(0);
  });
});
