import { expect, test } from "vitest";
import { testServer } from "@/tests/support/server";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases, onPostgresql } from "@/tests/support/storage";
import { holdsOn } from "./active-holds";
import { expireHolds } from "./expire-holds";

const isHeld = ({ policy, clock }, project, agent) =>
  holdsOn(policy.current.holds, { project, agent }, clock.now()).length > 0;

onBothDatabases("placing a hold", (dialect) => {
  test("binds its scope and no more, by the time it returns", async () => {
    const server = await smallFleet(dialect);
    const held = () => [
      isHeld(server, "docs", "writer"),
      isHeld(server, "docs", null),
      isHeld(server, "web", "writer"),
    ];
    await server.api.holds.place.mutate({ scope: "agent", agent: "writer", reason: "Looping" });
    expect(held()).toEqual([true, false, false]);
    await server.api.holds.place.mutate({ scope: "project", project: "docs", reason: "Bill" });
    expect(held()).toEqual([true, true, false]);
    await server.api.holds.place.mutate({ scope: "fleet", reason: "Night" });
    expect(held()).toEqual([true, true, true]);
  });

  test("is refused when it would stop nothing, or more than was named", async () => {
    const { api, prisma } = await smallFleet(dialect);
    await api.projects.set.mutate({ name: "web", ceiling: "free" });
    await api.keys.create.mutate({ project: "web", agent: "writer" });
    for (const [asked, message] of [
      [{ scope: "agent", agent: "writer" }, 'named "writer": docs, web.'],
      [{ scope: "agent", agent: "wrtier" }, "Did you mean writer?"],
      [{ scope: "project", project: "Docs" }, "Did you mean docs?"],
      [{ scope: "project" }, "names a project"],
      [{ scope: "project", project: "docs", agent: "writer" }, "and no agent"],
      [{ scope: "fleet", project: "docs" }, "names no project"],
      [{ scope: "fleet", reason: " " }, "reason cannot be empty"],
      [{ scope: "fleet", forS: 0 }, "at least a second"],
      [{ scope: "fleet", forS: 1e15 }, "at most a year"],
    ])
      await expect(api.holds.place.mutate({ reason: "Why", ...asked })).rejects.toThrow(message);
    expect(await prisma.hold.count()).toBe(0);
  });
});

onPostgresql("a hold on two replicas", () => {
  test("reaches the other one, and expires once", async () => {
    const first = await smallFleet("postgresql");
    const second = await testServer("postgresql", { storage: first.storage, clock: first.clock });
    await first.api.holds.place.mutate({ scope: "fleet", reason: "Night", forS: 3600 });
    await expect.poll(() => isHeld(second, "docs", null), { timeout: 10_000 }).toBe(true);
    first.clock.advance(3_600_000);
    await Promise.all([first, second].map(({ core, policy }) => expireHolds(core, policy.current.holds)));
    expect(await first.prisma.auditEntry.count({ where: { action: "hold.expire" } })).toBe(1);
  });
});
