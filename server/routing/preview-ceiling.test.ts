import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

const ids = (models) => models.map(({ model }) => model);

onBothDatabases("a ceiling's preview", (dialect) => {
  test("lists the models gained, uncurated ones too, and changes nothing", async () => {
    const { api, policy } = await smallFleet(dialect);
    const [move, ...others] = await api.routing.previewCeiling.query({ project: "docs", ceiling: "paid" });
    expect([ids(move.gained), move.lost, others]).toEqual([["box:new", "box:paid"], [], []]);
    expect(policy.rows.projects).toMatchObject([{ ceiling: "free" }]);
  });

  test("for the fleet, shows each project's loss and the chains that it empties", async () => {
    const { api } = await smallFleet(dialect);
    for (const [name, ceiling] of Object.entries({ web: "paid", pinned: "paid", home: "local" }))
      await api.projects.set.mutate({ name, ceiling });
    await api.projects.setPin.mutate({ project: "pinned", chain: "best", model: "box:local" });
    const moves = await api.routing.previewCeiling.query({ ceiling: "local" });
    expect(moves.map(({ from, lost, projects }) => [from, ids(lost), projects])).toEqual([
      ["free", ["box:free"], [{ name: "docs", emptiedChains: [] }]],
      [
        "paid",
        ["box:free", "box:new", "box:paid"],
        [
          { name: "pinned", emptiedChains: [] },
          { name: "web", emptiedChains: ["best"] },
        ],
      ],
    ]);
  });

  test("is empty while the server's own ceiling decides", async () => {
    const { api } = await smallFleet(dialect, { env: { LANEKEEPER_MAX_COST_LANE: "free" } });
    expect(await api.routing.previewCeiling.query({ project: "docs", ceiling: "paid" })).toEqual([]);
    expect((await api.projects.list.query()).serverCeiling).toEqual({
      lane: "free",
      variable: "LANEKEEPER_MAX_COST_LANE",
    });
  });
});
