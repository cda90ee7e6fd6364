import { expect, test } from "vitest";
import { person } from "@/tests/support/people";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { today } from "./plan";
import { suspendForCharge } from "./suspend-for-charge";

const FILE = `
providers: { box: { base_url: "http://127.0.0.1:9001/v1" } }
models: [{ id: "box:a", cost_lane: free }, { id: "box:b", cost_lane: paid }, { id: "box:c" }]
chains: { coder: ["box:a", "box:b"] }
`;

async function imported(dialect) {
  const server = await testServer(dialect);
  const { registry } = server.api;
  await registry.applyImport.mutate({ text: FILE });
  const first = async () => (await registry.list.query()).models[0];
  return { ...server, registry, first };
}

const editA = ({ registry }, set, seen) => registry.edit.mutate({ models: [{ id: "box:a", set, seen }] });

onBothDatabases("editing", (dialect) => {
  test("edits to different fields both land, and a clash names who changed what", async () => {
    const server = await imported(dialect);
    const ada = await person(server, "owner", "Ada");
    await editA(ada.api, { rpm: 10 }, { rpm: null });
    await editA(server, { evidence: "price list" }, { evidence: null });
    await expect(
      editA(server, { rpm: 20, capability: "fast" }, { rpm: null, capability: null }),
    ).rejects.toThrow("Ada changed the calls a minute of box:a from none to 10.\nNothing was saved.");
    expect(await server.first()).toMatchObject({ rpm: 10, evidence: "price list", capability: null });
  });

  test("of several edits at once to one field, one lands", async () => {
    const server = await imported(dialect);
    const edits = await Promise.allSettled([1, 2, 3, 4].map((rpm) => editA(server, { rpm }, { rpm: null })));
    expect(edits.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  });

  test("adding what exists, or changing what does not, is refused", async () => {
    const server = await imported(dialect);
    await expect(editA(server, {}, null)).rejects.toThrow("already added box:a");
    await expect(
      server.registry.edit.mutate({ models: [{ id: "box:aa", set: {}, seen: {} }] }),
    ).rejects.toThrow("The registry has no box:aa. Did you mean box:a");
  });

  test("setting a lane verifies it today and lifts a suspension, but only one that was seen", async () => {
    const server = await imported(dialect);
    await suspendForCharge(server.core, "box:a");
    await editA(server, { evidence: "asked them", suspension: null });
    await expect(editA(server, { lane: "free" }, { lane: "free", suspension: null })).rejects.toThrow(
      "Lanekeeper changed the suspension of box:a from none to charged.",
    );
    await editA(server, { lane: " Free " }, { lane: "free", suspension: "charged" });
    expect(await server.first()).toMatchObject({ effectiveLane: "free", verifiedOn: today(server.core) });
  });

  test("calling a charged model paid does not let an old file make it free again", async () => {
    const server = await imported(dialect);
    await suspendForCharge(server.core, "box:a");
    await editA(server, { lane: "paid" });
    await server.registry.applyImport.mutate({ text: FILE });
    expect(await server.first()).toMatchObject({
      lane: "free",
      effectiveLane: "paid",
      laneReason: "charged",
    });
  });

  test("a stored credential is used, never comes back out, and goes with its address", async () => {
    const { registry, prisma, policy, logs } = await imported(dialect);
    const edit = (set) => registry.edit.mutate({ providers: [{ id: "box", set }] });
    const credential = () => policy.current.providers.get("box").credential;
    const replies = [await edit({ apiKey: "sk-first" }), await edit({ apiKey: "sk-second" })];
    expect(credential()).toEqual({ state: "ready", value: "sk-second" });
    const [{ apiKeySealed }] = await prisma.provider.findMany();
    const clash = (seen) => registry.edit.mutate({ providers: [{ id: "box", set: {}, seen }] }).catch(String);
    replies.push(await clash({ apiKey: null }), await clash({ apiKeySealed: null }));
    expect(replies[2]).toContain("changed the stored credential of provider box.");
    const shown = [
      await registry.list.query(),
      await registry.export.query(),
      await prisma.auditEntry.findMany(),
    ];
    for (const secret of ["sk-first", "sk-second", apiKeySealed])
      expect(JSON.stringify([replies, shown, logs])).not.toContain(secret);
    expect(apiKeySealed).not.toContain("sk-second");

    await edit({ baseUrl: "http://127.0.0.1:9002/v1", apiKey: "sk-third" });
    expect(credential().value).toBe("sk-third");
    await edit({ baseUrl: "http://127.0.0.1:9003/v1" });
    expect(credential()).toEqual({ state: "none" });
  });

  test("a chain that is pinned or is the backup cannot be removed", async () => {
    const { registry, api } = await imported(dialect);
    const remove = (more) => registry.edit.mutate({ chains: [{ id: "coder", set: null }], ...more });
    const backup = (backupChain) => ({ fleet: [{ id: "fleet", set: { backupChain } }] });
    const pin = (model) => api.projects.setPin.mutate({ project: "docs", chain: "coder", model });
    await api.projects.set.mutate({ name: "docs", ceiling: "free" });
    await registry.edit.mutate(backup("coder"));
    await pin("box:a");
    await expect(remove()).rejects.toThrow('The project "docs" pins box:a on coder.');
    await pin(null);
    await expect(remove()).rejects.toThrow("The backup chain would be coder");
    await remove(backup(null));
    expect((await registry.list.query()).chains).toEqual([]);
  });

  test("a preview says which projects gain which models", async () => {
    const { registry, api } = await imported(dialect);
    for (const ceiling of ["local", "free", "paid"])
      await api.projects.set.mutate({ name: ceiling, ceiling });
    const gains = async (patch) => (await registry.previewEdit.mutate(patch)).gains;
    const order = (...models) => gains({ chains: [{ id: "coder", set: { models } }] });
    const paidGains = (model) => [
      { ceiling: "paid", projects: ["paid"], gained: [{ model, lane: "paid", chain: "coder" }] },
    ];
    expect(await gains({ models: [{ id: "box:c", set: { lane: "free" } }] })).toEqual([
      { ceiling: "free", projects: ["free"], gained: [{ model: "box:c", lane: "free", chain: null }] },
    ]);
    expect(await order("box:a", "box:b", "box:c")).toEqual(paidGains("box:c"));
    expect(await order("box:b", "box:a")).toEqual(paidGains("box:b"));
    expect(await order("box:a")).toEqual([]);
    expect(await gains({ models: [{ id: "box:b", set: { evidence: "invoice" } }] })).toEqual([]);
  });
});
