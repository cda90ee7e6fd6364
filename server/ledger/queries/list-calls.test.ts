import { expect, test } from "vitest";
import { newId } from "@/server/db/ids";
import { CALLS } from "@/server/ledger/tables";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";
import { MAX_SCANNED } from "./find-calls";

onBothDatabases("listing calls", (dialect) => {
  test("each filter finds its calls, and a model or a lane matches any attempt", async () => {
    const fleet = await testFleet(dialect, { chain: ["paid:m", "local:m"] });
    const other = await fleet.api.keys.create.mutate({ project: "docs", agent: "bob" });
    fleet.paid.will(fails(500), answers());
    await fleet.chat();
    fleet.clock.advance(3 * 3_600_000);
    await expect.poll(() => fleet.core.events.isCurrent).toBe(true);
    const between = new Date(fleet.clock.now() - 1000).toISOString();
    await fleet.chat({ model: "free:m" }, { headers: { authorization: `Bearer ${other.key}` } });
    await fleet.chat({ model: "nothing" });
    const [, { id }] = await fleet.calls();
    await fleet.prisma.call.update({ where: { id }, data: { taskId: "task-1" } });

    const cases = [
      [{}, ["nothing", "free:m", "main"]],
      [{ project: "docs", agent: "ada" }, ["nothing", "main"]],
      [{ agent: "bob" }, ["free:m"]],
      [{ keyId: other.id }, ["free:m"]],
      [{ taskId: "task-1" }, ["free:m"]],
      [{ taskId: "task-1", lane: "paid" }, []],
      [{ model: "paid:m" }, ["main"]],
      [{ lane: "paid" }, ["main"]],
      [{ lane: "local" }, ["main"]],
      [{ outcome: "refused" }, ["nothing"]],
      [{ outcome: "answered" }, ["free:m", "main"]],
      [{ range: "1h" }, ["nothing", "free:m"]],
      [{ range: `2001-01-01T00:00Z/${between}` }, ["main"]],
      [{ range: `${between}/2999-01-01T00:00Z` }, ["nothing", "free:m"]],
    ];
    for (const [filter, expected] of cases) {
      const { items } = await fleet.api.calls.list.query(filter);
      expect([filter, items.map(({ requested }) => requested)]).toEqual([filter, expected]);
    }
    const first = await fleet.api.calls.list.query({ limit: 2 });
    expect(await fleet.api.calls.list.query({ limit: 2, cursor: first.nextCursor })).toMatchObject({
      items: [{ attempts: [{ cause: "server_error" }, { model: "local:m", outputTokens: 5 }] }],
      nextCursor: null,
    });
    await expect(fleet.api.calls.list.query({ project: "doc" })).rejects.toThrow('No project is named "doc"');
  });

  test("a search that no index serves says how far it looked, and goes on from there", async () => {
    const fleet = await testFleet(dialect);
    await fleet.chat({ model: "free:m" });
    await fleet.chat({ model: "paid:m" });
    await fleet.chat();
    const [, , common] = await fleet.calls();
    const startedAt = fleet.clock.now() + 1000;
    const newer = Array.from({ length: MAX_SCANNED }, () => ({ ...common, id: newId(startedAt), startedAt }));
    await fleet.core.db.upsertMany(fleet.prisma, CALLS, newer);

    const first = await fleet.api.calls.list.query({ lane: "free" });
    expect(first).toMatchObject({ items: [], searchedBackTo: new Date(startedAt).toISOString() });
    const ended = { nextCursor: null, searchedBackTo: null };
    expect(await fleet.api.calls.list.query({ lane: "free", cursor: first.nextCursor })).toMatchObject({
      items: [{ requested: "free:m" }],
      ...ended,
    });
    expect(await fleet.api.calls.list.query({ lane: "paid" })).toMatchObject({
      items: [{ requested: "paid:m" }],
      ...ended,
    });
  });
});
