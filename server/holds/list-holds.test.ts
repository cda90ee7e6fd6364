import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("the history of holds", (dialect) => {
  test("pages newest first, within its filters", async () => {
    const { holds } = (await smallFleet(dialect)).api;
    const reasons = ({ items }) => items.map(({ reason }) => reason).join("");
    for (const reason of "abcde") {
      const { id } = await holds.place.mutate(
        reason === "c" ? { scope: "fleet", reason } : { scope: "agent", agent: "writer", reason },
      );
      if (reason !== "d") await holds.release.mutate({ id });
    }
    const filter = { state: "released", project: "docs", limit: 2 };
    const first = await holds.list.query(filter);
    const second = await holds.list.query({ ...filter, cursor: first.nextCursor });
    expect([reasons(first), reasons(second), second.nextCursor]).toEqual(["eb", "a", null]);
    expect(reasons(await holds.list.query({ scope: "fleet" }))).toBe("c");
    expect(reasons(await holds.list.query({ state: "active" }))).toBe("d");
  });
});
