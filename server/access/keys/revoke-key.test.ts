import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("revoking a key", (dialect) => {
  test("binds on return, spares other keys, and is harmless twice", async () => {
    const { api, keys, key, prisma } = await smallFleet(dialect);
    const other = await api.keys.create.mutate({ project: "docs" });
    const inFlight = await keys.find(key.key);
    expect(await api.keys.revoke.mutate({ id: key.id })).toMatchObject({ wasLive: true });
    expect(inFlight.isRevoked).toBe(true);
    expect(await keys.find(key.key)).toBeUndefined();
    expect(await keys.find(other.key)).toMatchObject({ isRevoked: false });
    expect((await api.keys.list.query({})).items).toMatchObject([{ id: other.id }]);

    expect(await api.keys.revoke.mutate({ id: key.id })).toMatchObject({ wasLive: false });
    expect(await prisma.auditEntry.count({ where: { action: "key.revoke" } })).toBe(1);
  });

  test("does not echo a key that was given in place of its id", async () => {
    const { api, key } = await smallFleet(dialect);
    const { message } = await api.keys.revoke.mutate({ id: key.key }).catch((error) => error);
    expect(message).toContain("No key has that id.");
    expect(message).not.toContain(key.key);
  });
});
