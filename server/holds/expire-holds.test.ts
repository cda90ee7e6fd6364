import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a hold's expiry", (dialect) => {
  test("ends only a hold whose author asked for it, at the time that they asked for", async () => {
    const { api, clock, policy } = await smallFleet(dialect);
    const standing = await api.holds.place.mutate({ scope: "fleet", reason: "Stays" });
    const timed = await api.holds.place.mutate({ scope: "fleet", reason: "Goes", forS: 7200 });
    clock.advance(3_600_000);
    expect(await api.holds.active.query()).toHaveLength(2);
    clock.advance(400 * 86_400_000);
    expect(await api.holds.active.query()).toEqual([standing]);
    expect(await api.holds.release.mutate({ id: timed.id })).toMatchObject({
      wasActive: false,
      releasedBy: null,
    });

    await expect.poll(() => policy.current.holds.length, { timeout: 10_000 }).toBe(1);
    expect((await api.holds.list.query({ state: "expired" })).items).toEqual([
      { ...timed, releasedAt: timed.expiresAt },
    ]);
  });
});
