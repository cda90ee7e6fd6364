import { expect, test } from "vitest";
import { smallFleet } from "@/tests/support/small-fleet";
import { onBothDatabases } from "@/tests/support/storage";

onBothDatabases("a new key", (dialect) => {
  test("grants what was asked, and makes its agent once", async () => {
    const { api, keys, prisma } = await smallFleet(dialect);
    const asked = { project: "docs", agent: "writer", executor: "builder", ceiling: "local" };
    const { id, key } = await api.keys.create.mutate(asked);
    expect(await keys.find(key)).toMatchObject({ keyId: id, ...asked });
    expect(await prisma.agent.findMany()).toMatchObject([{ project: "docs", name: "writer" }]);
  });

  test("is never stored or shown again, and its hash is never shown", async () => {
    const { api, key, prisma, logs } = await smallFleet(dialect);
    const stored = await prisma.key.findUnique({ where: { id: key.id } });
    const shown = JSON.stringify([await api.keys.list.query({}), await prisma.auditEntry.findMany(), logs]);
    expect(shown).toContain(stored.prefix);
    expect(shown).not.toContain(stored.hash);
    expect(shown + JSON.stringify(stored)).not.toContain(key.key);
  });

  test("is refused for an unknown project or a misspelt ceiling", async () => {
    const { api, prisma } = await smallFleet(dialect);
    await expect(api.keys.create.mutate({ project: "dcos" })).rejects.toThrow("Did you mean docs?");
    await expect(api.keys.create.mutate({ project: "docs", ceiling: "" })).rejects.toThrow("is not a lane");
    await expect(api.keys.create.mutate({ project: "docs", cieling: "local" })).rejects.toThrow("cieling");
    expect(await prisma.key.count()).toBe(1);
  });
});
