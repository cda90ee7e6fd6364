import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

const ASKED = { model: "mixed", project: "docs", agent: "writer" };

onBothDatabases("explaining a route", (dialect) => {
  test("gives the order of trying, and why each other model is dropped", async () => {
    const { api } = await smallFleet(dialect);
    await api.projects.setPin.mutate({ project: "docs", chain: "mixed", model: "box:new" });
    await api.projects.setPin.mutate({ project: "docs", agent: "writer", chain: "mixed", model: "box:free" });
    expect(await api.routing.explain.query(ASKED)).toMatchObject({
      ceiling: "free",
      setBy: 'the project "docs"',
      kept: [
        { model: "box:free", source: "agent_pin" },
        { model: "box:local", source: "chain" },
      ],
      dropped: [
        {
          model: "box:new",
          lane: "paid",
          reason: "above_ceiling",
          why: expect.stringContaining("Nobody has curated"),
        },
        { model: "box:paid", lane: "paid", reason: "above_ceiling" },
      ],
    });
  });

  test("names only the holds that would refuse this caller", async () => {
    const { api } = await smallFleet(dialect);
    await api.holds.place.mutate({ scope: "fleet", mode: "drain", reason: "Deploy" });
    const hold = await api.holds.place.mutate({ scope: "agent", agent: "writer", reason: "Looping" });
    expect((await api.routing.explain.query(ASKED)).holds).toEqual([hold]);
    expect((await api.routing.explain.query({ ...ASKED, agent: null })).holds).toEqual([]);
  });

  test("offers near names for an unknown project or chain", async () => {
    const { api } = await smallFleet(dialect);
    await expect(api.routing.explain.query({ ...ASKED, project: "doc" })).rejects.toThrow(
      "Did you mean docs?",
    );
    await expect(api.routing.explain.query({ ...ASKED, model: "mixd" })).rejects.toThrow(
      "Did you mean mixed?",
    );
  });
});
