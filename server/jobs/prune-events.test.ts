import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";
import { pruneEvents } from "./prune-events";

onBothDatabases("pruning events", (dialect) => {
  test("keeps the last hour's, and always the newest", async () => {
    const { core, clock, prisma } = await smallFleet(dialect);
    const before = await prisma.event.findMany({ orderBy: { seq: "asc" } });
    expect(before.length).toBeGreaterThan(1);
    clock.advance(1_800_000);
    await pruneEvents(core);
    expect(await prisma.event.count()).toBe(before.length);
    clock.advance(3_600_000);
    await pruneEvents(core);
    expect(await prisma.event.findMany()).toEqual(before.slice(-1));
  });
});
