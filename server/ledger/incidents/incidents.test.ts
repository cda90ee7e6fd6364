import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { person } from "@/tests/support/people";
import { onBothDatabases } from "@/tests/support/storage";

async function fleetThatCrosses(dialect, options) {
  const fleet = await testFleet(dialect, { settings: { cooldown_s: 0 }, ...options });
  const incidents = async (input) => {
    await fleet.ledger.commit();
    return (await fleet.api.crossings.incidents.query({ ...input })).items;
  };
  const cross = async (status = 503) => {
    fleet.local.will(fails(status));
    await (await fleet.chat()).text();
  };
  return { ...fleet, incidents, cross };
}

onBothDatabases("incidents", (dialect) => {
  test("repeats make one incident with their count and cost, and another cause makes another", async () => {
    const { cross, incidents, crossings, api } = await fleetThatCrosses(dialect);
    await Promise.all([cross(), cross(), cross()]);
    await cross(404);
    const [first, second, third] = await crossings();
    expect(await incidents()).toMatchObject([
      { cause: "model_not_found", count: 1, costUsd: "0.000022" },
      {
        project: "docs",
        outcome: "crossed",
        fromModel: "local:m",
        toModel: "paid:m",
        cause: "server_error",
        count: 3,
        costUsd: "0.000066",
        unpriced: 0,
        firstAt: first.at.toISOString(),
        lastAt: third.at.toISOString(),
        opening: { id: first.id, count: 3 },
      },
    ]);
    const [{ id }] = await incidents({ cause: "server_error" });
    const { latest } = await api.crossings.incident.query({ id });
    expect(latest.map(({ id }) => id)).toEqual([third.id, second.id, first.id]);
    expect(await api.crossings.chain.query({ id: first.id })).toBe("main");
  });

  test("an operator's acknowledgement is audited, and lasts until the incident recurs", async () => {
    const fleet = await fleetThatCrosses(dialect);
    await fleet.cross();
    const [{ id, opening }] = await fleet.incidents();
    const { api } = await person(fleet, "operator", "olga");
    await expect(api.crossings.acknowledge.mutate({ ids: [id, "nope"] })).rejects.toThrow("no incident nope");
    await api.crossings.acknowledge.mutate({ ids: [id], note: "GPU rebooted" });
    expect(await fleet.incidents({ state: "open" })).toEqual([]);
    const [closed] = await fleet.incidents({ state: "acknowledged" });
    expect(closed).toMatchObject({ opening: null, acknowledgedBy: "olga", note: "GPU rebooted" });
    expect(Date.parse(closed.acknowledgedAt)).toBeGreaterThanOrEqual(Date.parse(closed.lastAt));
    const audit = await fleet.prisma.auditEntry.findMany({ where: { action: "incident.acknowledge" } });
    expect(audit).toMatchObject([
      { actor: "olga", subject: "docs: local:m to paid:m", after: expect.stringContaining("GPU rebooted") },
    ]);
    await expect(api.crossings.acknowledge.mutate({ ids: [id] })).rejects.toThrow("olga has already");

    await fleet.cross();
    await fleet.cross();
    const [reopened] = await fleet.incidents({ state: "open" });
    expect(reopened).toMatchObject({ id, count: 3, opening: { count: 2, costUsd: "0.000044" } });
    expect(reopened.opening.id).not.toBe(opening.id);
  });

  test("an unknown cost is counted as unpriced, whether the gateway saw it or a runtime reported it", async () => {
    const models = { paid: { price_in: null, price_out: null } };
    const { cross, incidents, post } = await fleetThatCrosses(dialect, { models });
    await cross();
    const move = { from_model: "a:x", from_lane: "free", to_model: "b:y", to_lane: "paid" };
    for (const id of ["once", "once"]) await post("/hub/v1/crossings", { id, lane_crossings: [move, move] });
    expect(await incidents()).toMatchObject([
      { cause: "reported", count: 2, unpriced: 2 },
      { cause: "server_error", count: 1, unpriced: 1, costUsd: "0.00" },
    ]);
  });
});
