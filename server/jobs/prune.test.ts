import { expect, test, vi } from "vitest";
import { Prisma } from "@/server/db/generated/sqlite/client";
import { newId } from "@/server/db/ids";
import { testHub } from "@/tests/support/hub";
import { fails } from "@/tests/support/mock-provider";
import { person } from "@/tests/support/people";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";
import { prune } from "./prune";

const DAY_MS = 86_400_000;
const pruneNow = ({ core }) => prune(core, new AbortController().signal);
const counts = (prisma, ...tables) => Promise.all(tables.map((table) => prisma[table].count()));

onBothDatabases("pruning", (dialect) => {
  test("drops old detail in batches, and changes no total, budget, crossing, hold or audit entry", async () => {
    const fleet = await testHub(dialect);
    const { api, prisma, clock } = fleet;
    await person(fleet, "viewer");
    await fleet.addTask();
    const { leaseToken } = await fleet.ada.claim();
    await fleet.ada.progress({ leaseToken, phase: "execution_started" });
    fleet.local.will(fails(500));
    await fleet.chatAs(leaseToken);
    await fleet.ada.finish({ leaseToken, outcome: "completed" });
    const hold = await fleet.hold({ scope: "fleet" });
    await fleet.ada.heartbeat();
    await api.holds.release.mutate({ id: hold.id });
    const [call] = await fleet.calls();
    await expect.poll(() => prisma.acknowledgement.count()).toBe(1);
    const copy = (fields) => ({ ...call, id: newId(clock.now()), ...fields });
    const data = [copy({ outcome: "running" }), ...Array.from({ length: 1200 }, () => copy())];
    await prisma.call.createMany({ data });

    const DETAIL = ["call", "attempt", "activity", "acknowledgement"];
    const CHANGING = [...DETAIL, "session", "link", "event", "counter", "replica", "alert"];
    const isKept = (name) => !CHANGING.includes(name);
    const kept = async () => {
      const names = Object.keys(Prisma.ModelName).map((name) => name[0].toLowerCase() + name.slice(1));
      const read = (name) =>
        prisma[name].findMany(prisma[name].fields.stepS && { where: { stepS: { not: 60 } } });
      return Promise.all(names.filter(isKept).map(read));
    };
    const before = await kept();
    const rollups = [prisma.trafficRollup, prisma.fleetCrossingRollup, prisma.executionRollup];
    const minutes = () => Promise.all(rollups.map((rollup) => rollup.count({ where: { stepS: 60 } })));
    await pruneNow(fleet);
    expect(await minutes()).not.toContain(0);

    clock.advance(89 * DAY_MS);
    await pruneNow(fleet);
    expect(await counts(prisma, ...DETAIL, "session", "link")).toEqual([1202, 2, 1, 1, 0, 0]);
    expect(await minutes()).toEqual([0, 0, 0]);

    clock.advance(2 * DAY_MS);
    const statements = vi.spyOn(fleet.core.db.sql, "deleteSome");
    await Promise.all([pruneNow(fleet), pruneNow(fleet)]);
    expect(statements.mock.calls.filter(([{ table }]) => table === "Call").length).toBeGreaterThan(2);
    const deletions = statements.mock.results.map(({ value }) => value);
    statements.mockRestore();
    expect(await counts(prisma, ...DETAIL)).toEqual([1, 0, 0, 0]);
    expect(await prisma.call.findFirst()).toMatchObject({ outcome: "running" });
    expect(await kept()).toEqual(before);
    const [{ id }] = await fleet.crossings();
    expect(await api.crossings.get.query({ id })).toMatchObject({ callId: call.id, costUsd: "0.000022" });

    if (dialect === "sqlite")
      for (const { sql, values } of deletions) {
        const plan = await prisma.$queryRawUnsafe(`EXPLAIN QUERY PLAN ${sql}`, ...values);
        expect(plan.map(({ detail }) => detail).join()).not.toMatch(/SCAN (?!Session|Link|Verification)/);
      }
  });

  test("keeps the last hour's events and always the newest, and calls for as many days as it is told", async () => {
    const { core, clock, prisma } = await smallFleet(dialect);
    const before = await prisma.event.findMany({ orderBy: { seq: "asc" } });
    expect(before.length).toBeGreaterThan(1);
    clock.advance(1_800_000);
    await pruneNow({ core });
    expect(await prisma.event.count()).toBe(before.length);
    clock.advance(3_600_000);
    await pruneNow({ core });
    expect(await prisma.event.findMany()).toEqual(before.slice(-1));

    const brief = await testHub(dialect, { retentionDays: 1 });
    await brief.chat();
    expect(await brief.calls()).toHaveLength(1);
    brief.clock.advance(DAY_MS + 60_000);
    await pruneNow(brief);
    expect(await brief.calls()).toEqual([]);
  });
});
