import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const chain = (...models) => ({ models, retries: 0, cooldown_s: 0 });
const chains = { cheap: chain("local:m", "paid:m"), dear: chain("paid:m", "local:m"), only: chain("paid:m") };

onBothDatabases("the replay of a lower ceiling", (dialect) => {
  test("tells each call's fate as the gateway then decides it, and adds up what was spent", async () => {
    const fleet = await testFleet(dialect, { file: { chains } });
    const replay = async (input) => {
      await fleet.ledger.commit();
      return fleet.api.routing.replayCeiling.query(input);
    };
    const statuses = async (...models) =>
      (await Promise.all(models.map((model) => fleet.chat({ model })))).map(({ status }) => status);
    await statuses("cheap", "dear", "dear", "only", "paid:m", "paid:m", "free:m");
    fleet.local.will(fails(503));
    await statuses("cheap");

    const toFree = { refused: 3, rerouted: 2, failed: 1, avoidedUsd: "0.000132", unpriced: 0 };
    expect(await replay({ ceiling: "free" })).toMatchObject(toFree);
    expect(await replay({ project: "docs", ceiling: "local" })).toMatchObject({ ...toFree, refused: 4 });
    await fleet.api.projects.set.mutate({ name: "web", ceiling: "paid" });
    const nothing = { refused: 0, rerouted: 0, failed: 0, avoidedUsd: "0.00" };
    expect(await replay({ project: "web", ceiling: "local" })).toMatchObject(nothing);

    await fleet.api.projects.setPin.mutate({ project: "docs", agent: "ada", chain: "only", model: "free:m" });
    expect(await replay({ ceiling: "free" })).toMatchObject({ refused: 2, rerouted: 3 });

    await fleet.api.projects.set.mutate({ name: "docs", ceiling: "free" });
    expect(await statuses("paid:m", "only", "cheap")).toEqual([400, 200, 503]);
    expect(await replay({ ceiling: "free" }), "already ruled out by the project").toMatchObject(nothing);
  });
});
