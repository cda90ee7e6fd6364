import { expect, test } from "vitest";
import { person } from "@/tests/support/people";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("releasing a hold", (dialect) => {
  test("leaves the others, and a second release changes nothing", async () => {
    const server = await smallFleet(dialect);
    const { holds } = server.api;
    const first = await holds.place.mutate({ scope: "fleet", reason: "One" });
    const second = await holds.place.mutate({ scope: "fleet", reason: "Two" });
    const released = await (await person(server, "operator", "olga")).api.holds.release.mutate({
      id: first.id,
    });
    expect(released).toMatchObject({ wasActive: true, releasedBy: "olga" });
    expect(await holds.release.mutate({ id: first.id })).toEqual({ ...released, wasActive: false });
    expect(await holds.active.query()).toEqual([second]);
    expect(await server.prisma.auditEntry.count({ where: { action: "hold.release" } })).toBe(1);
    await expect(holds.release.mutate({ id: "nope" })).rejects.toThrow('No hold has the id "nope".');
  });
});
