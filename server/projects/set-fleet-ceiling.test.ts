import { expect, test } from "vitest";
import { person } from "@/tests/support/people";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("the fleet's ceiling", (dialect) => {
  test("lowers every project's, and only an owner raises it again", async () => {
    const server = await smallFleet(dialect);
    const { projects } = (await person(server, "operator", "olga")).api;
    await projects.setFleetCeiling.mutate({ ceiling: "local" });
    await expect(projects.setFleetCeiling.mutate({ ceiling: "free" })).rejects.toThrow(
      "Needs the owner role.",
    );
    await expect(
      server.api.projects.setFleetCeiling.mutate({ ceiling: "free", expected: "paid" }),
    ).rejects.toThrow("olga changed the fleet's ceiling from paid to local");
    expect((await projects.list.query()).projects).toEqual([
      { name: "docs", ceiling: "free", effectiveCeiling: "local", setBy: "the fleet", budget: null },
    ]);
  });
});
