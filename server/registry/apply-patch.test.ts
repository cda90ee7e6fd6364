import { expect, test } from "vitest";
import { planRoute } from "@/server/routing/plan-route";
import { testServer } from "@/tests/support/server";
import { onBothDatabases } from "@/tests/support/storage";
import { suspendForCharge } from "./suspend-for-charge";

const FILE = `
providers:
  box: { base_url: "http://127.0.0.1:9001/v1", api_key_env: BOX_KEY, max_concurrent: 4 }
models:
  - { id: "box:small:8b", cost_lane: local, capability: fast, tiers: [1], verified_at: 2026-03-04 }
  - { id: "groq:mid", provider: groq, cost_lane: free, price_in: 0, evidence: "null" }
  - { id: "openai:big", cost_lane: paid, price_in: 1.25, price_out: 123456789.123456789, timeout_s: 0.5 }
  - { id: "openai:new", price_in: 0, price_out: 0 }
tiers:
  1: ["box:small:8b", "groq:mid", "openai:big"]
special:
  judge: openai:big
backup_chain: judge
`;
const MOVE = "providers: { box: { base_url: 'http://127.0.0.1:9002/v1' } }";

async function imported(dialect) {
  const server = await testServer(dialect);
  const { registry } = server.api;
  const apply = (text, options) => registry.applyImport.mutate({ text, ...options });
  const model = async (id) => (await registry.list.query()).models.find((model) => model.id === id);
  return { ...server, registry, apply, model, plan: await apply(FILE) };
}

onBothDatabases("importing", (dialect) => {
  test("makes chains of tiers and specials, and counts an uncurated model as paid at any price", async () => {
    const { registry, plan, model } = await imported(dialect);
    expect(plan.lanes).toEqual({ local: 1, free: 1, paid: 2 });
    expect(await model("openai:new")).toMatchObject({ lane: null, effectiveLane: "paid" });
    expect(await model("openai:big")).toMatchObject({ priceIn: "1.25", priceOut: "123456789.123456789" });
    expect(await registry.list.query()).toMatchObject({
      chains: [
        { name: "judge", models: ["openai:big"] },
        { name: "tier-1", models: ["box:small:8b", "groq:mid", "openai:big"] },
      ],
      backupChain: "judge",
    });
  });

  test("keeps what the file leaves out, and clears what it sets to null", async () => {
    const { apply, model } = await imported(dialect);
    const { lanes } = await apply("models: [{ id: 'box:small:8b', capability: null, rpm: 30 }]");
    expect(await model("box:small:8b")).toMatchObject({ lane: "local", capability: null, rpm: 30 });
    expect(lanes).toEqual({ local: 1, free: 1, paid: 2 });
  });

  test("applies no part of a broken file, and nothing on a preview", async () => {
    const { apply, registry, model } = await imported(dialect);
    await registry.previewImport.mutate({ text: "models: [{ id: 'box:a' }]" });
    await expect(apply("models: [{ id: 'box:a' }]\nchains: { c: ['box:b'] }")).rejects.toThrow("line 2");
    expect(await model("box:a")).toBeUndefined();
  });

  test.each(["yaml", "json"])(
    "an export in %s changes nothing here, and rebuilds it elsewhere",
    async (format) => {
      const { registry, apply, core } = await imported(dialect);
      await suspendForCharge(core, "groq:mid");
      const { text } = await registry.export.query({ json: format === "json" });
      expect((await apply(text)).changes).toEqual([]);
      const other = (await testServer(dialect)).api.registry;
      await other.applyImport.mutate({ text });
      expect(await other.list.query()).toEqual(await registry.list.query());
    },
  );

  test("refuses an apply whose preview went stale, but not for an unrelated change", async () => {
    const { registry, apply, model } = await imported(dialect);
    const { digest } = await registry.previewImport.mutate({
      text: `${FILE}chains: { extra: ["groq:mid"] }`,
    });
    const setLane = (lane) => registry.edit.mutate({ models: [{ id: "groq:mid", set: { lane } }] });
    await setLane("paid");
    await expect(apply(`${FILE}chains: { extra: ["groq:mid"] }`, { digest })).rejects.toThrow(
      "Review it again",
    );
    expect((await model("groq:mid")).lane).toBe("paid");
    await setLane("free");
    expect((await apply(`${FILE}chains: { extra: ["groq:mid"] }`, { digest })).changes).toHaveLength(1);
  });

  test("a new address clears the credential and suspends lanes, and the old file lifts nothing", async () => {
    const { apply, model, registry } = await imported(dialect);
    expect((await apply(MOVE)).moved).toEqual(["box:small:8b"]);
    expect((await registry.list.query()).providers[0]).toMatchObject({ apiKeyEnv: null, maxConcurrent: 4 });
    await apply(FILE);
    await apply(FILE, { reconfirm: true });
    await apply("models: [{ id: 'box:small:8b', suspension: null, verified_at: 2099-01-01 }]");
    expect(await model("box:small:8b")).toMatchObject({
      effectiveLane: "paid",
      laneReason: "address_changed",
    });
  });

  test("reconfirming keeps lanes at a new address, but not one suspended for a charge", async () => {
    const { apply, model, core } = await imported(dialect);
    await suspendForCharge(core, "groq:mid");
    await apply(MOVE, { reconfirm: true });
    await apply(MOVE.replace("box", "groq"), { reconfirm: true });
    expect(await model("box:small:8b")).toMatchObject({ effectiveLane: "local" });
    expect((await model("box:small:8b")).verifiedOn).not.toBe("2026-03-04");
    expect(await model("groq:mid")).toMatchObject({ effectiveLane: "paid", laneReason: "charged" });
  });

  test("another spelling of an address is no change", async () => {
    const { apply } = await imported(dialect);
    expect((await apply("providers: { box: { base_url: 'HTTP://127.0.0.1:9001/v1/' } }")).changes).toEqual(
      [],
    );
  });

  test("a charge suspends a lane once, in the server's name, and leaves other models alone", async () => {
    const { core, prisma, policy } = await imported(dialect);
    const ids = ["groq:mid", "groq:mid", "groq:mid", "openai:big", "openai:new", "groq:unlisted"];
    const results = await Promise.all(ids.map((id) => suspendForCharge(core, id)));
    expect(results.filter(Boolean)).toHaveLength(1);
    expect(policy.current.models.get("groq:mid").lane).toBe("paid");
    expect(await prisma.auditEntry.findMany({ where: { action: "registry.suspend" } })).toMatchObject([
      { actor: "Lanekeeper", subject: "groq:mid" },
    ]);
  });

  test("a preset's variable is not read until it is named, and a loopback address needs none", async () => {
    const { api, policy } = await testServer(dialect, { env: { GROQ_API_KEY: "from-the-environment" } });
    await api.projects.set.mutate({ name: "docs", ceiling: "paid" });
    const dropped = async (text) => {
      await api.registry.applyImport.mutate({ text });
      return planRoute(policy.current, { model: "groq:mid", project: "docs" }).candidates[0].dropped;
    };
    expect(await dropped("models: [{ id: 'groq:mid' }]")).toBe("no_credential");
    expect(await dropped("providers: { groq: { api_key_env: GROQ_API_KEY } }")).toBeUndefined();
    expect(await dropped(MOVE.replace("box", "groq"))).toBeUndefined();
    expect(policy.current.providers.get("groq").credential).toEqual({ state: "none" });
  });
});
