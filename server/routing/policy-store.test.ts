import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";
import { PolicyStore } from "./policy-store";

onBothDatabases("the policy store", (dialect) => {
  test("keeps the routed registry until a change touches it", async () => {
    const { api, core } = await smallFleet(dialect);
    const store = await PolicyStore.open(core);
    store.presumeCharged(["box:local"]);
    const { models } = store.current;

    await api.holds.place.mutate({ scope: "fleet", reason: "Checking" });
    await api.projects.setPin.mutate({ project: "docs", chain: "mixed", model: "box:free" });
    expect(store.current.models).toBe(models);
    expect(store.current.holds).toHaveLength(1);
    const pinned = () => store.current.projects.get("docs").pins.get("mixed").get("");
    expect(pinned().lane).toBe("free");

    await api.registry.edit.mutate({ models: [{ id: "box:free", set: { lane: "paid" } }] });
    expect(pinned().lane).toBe("paid");
    expect(store.current.models.get("box:local").laneReason).toBe("charged");
    expect(store.current.holds).toHaveLength(1);
  });
});
