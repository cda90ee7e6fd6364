import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

const ON_BEST = { project: "docs", chain: "best" };

onBothDatabases("a pin", (dialect) => {
  test("is set, replaced and removed, apart from an agent's on the same chain", async () => {
    const { api } = await smallFleet(dialect);
    await api.projects.setPin.mutate({ ...ON_BEST, model: "box:free" });
    await api.projects.setPin.mutate({ ...ON_BEST, agent: "writer", model: "box:free" });
    await api.projects.setPin.mutate({ ...ON_BEST, model: "box:paid" });
    expect(await api.routing.pins.query({ project: "docs" })).toMatchObject([
      {
        agent: null,
        model: "box:paid",
        droppedWhy: 'It is paid, above the free ceiling set by the project "docs".',
      },
      { agent: "writer", model: "box:free", droppedWhy: null },
    ]);
    await api.projects.setPin.mutate({ ...ON_BEST, model: null });
    await api.projects.setPin.mutate({ ...ON_BEST, model: null });
    expect(await api.routing.pins.query({ project: "docs" })).toMatchObject([{ agent: "writer" }]);
  });

  test("is refused, with near names, for what does not exist", async () => {
    const { api, prisma } = await smallFleet(dialect);
    const pin = (change) => api.projects.setPin.mutate({ ...ON_BEST, model: "box:free", ...change });
    await expect(pin({ project: "doc" })).rejects.toThrow("Did you mean docs?");
    await expect(pin({ chain: "bset" })).rejects.toThrow("Did you mean best?");
    await expect(pin({ model: "box:fre" })).rejects.toThrow("Did you mean box:free");
    expect(await prisma.pin.count()).toBe(0);
  });

  test("from a stale form overwrites nothing", async () => {
    const { api, prisma } = await smallFleet(dialect);
    await api.projects.setPin.mutate({ ...ON_BEST, model: "box:local" });
    await expect(
      api.projects.setPin.mutate({ ...ON_BEST, model: "box:free", expected: null }),
    ).rejects.toThrow("pinned box:local on best for docs");
    expect(await prisma.pin.findMany()).toMatchObject([{ model: "box:local" }]);
  });
});
