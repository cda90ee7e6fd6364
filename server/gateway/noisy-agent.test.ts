import { expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { flood } from "@/tests/support/flood";
import { testHub } from "@/tests/support/hub";
import { answers, sendJson } from "@/tests/support/mock-provider";
import { onBothDatabases } from "@/tests/support/storage";

const CHAT = "/v1/chat/completions";
const as = (key, agent) => ({
  authorization: `Bearer ${key}`,
  ...(agent && { "x-lanekeeper-agent": agent }),
});
const asking = (model) => ({ model, messages: MESSAGES, max_tokens: 1000 });

test("keys take turns at a busy model, and so do the agents of one key", async () => {
  const fleet = await testHub("sqlite", { models: { local: { max_concurrent: 1 } } });
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  fleet.local.will(async (...exchange) => answers()(...exchange, await gate));
  const replies = [];
  for (const user of "nnnnmmqaa") {
    const headers = user === "a" ? as(fleet.key) : as(fleet.projectKey, user);
    replies.push(fleet.chat({ user }, { headers }));
    await expect.poll(async () => (await fleet.calls()).length).toBe(replies.length);
  }
  open();
  await Promise.all(replies);
  expect(fleet.local.requests.map(({ json }) => json.user).join("")).toBe("nnamaqnmn");
});

test("a token count is estimated while its model is busy, and takes a turn while it is not", async () => {
  const fleet = await testFleet("sqlite", { wires: ["messages"], models: { local: { rpm: 2 } } });
  fleet.local.will((response) => sendJson(response, 200, { input_tokens: 4321 }));
  const counts = [];
  for (let count = 0; count < 3; count++)
    counts.push(await fleet.anthropic().messages.countTokens({ model: "main", messages: MESSAGES }));
  expect(counts.map(({ input_tokens }) => input_tokens === 4321)).toEqual([true, true, false]);
  expect(fleet.local.requests).toHaveLength(2);
});

onBothDatabases("an agent that loops on a refusal", (dialect) => {
  test("leaves a thousand rows of each kind an hour, while totals and incidents count them all", async () => {
    const fleet = await testHub(dialect);
    const { api, prisma, ledger, logs, url } = fleet;
    await api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0.000001", per: "total" } });
    const loop = (count, body, headers) =>
      flood(url, count, (index) => ({
        path: CHAT,
        headers: { ...as(fleet.key), ...headers },
        body: body(index),
      }));
    const capped = { "x-lanekeeper-max-cost-lane": "free" };
    expect(await loop(1100, () => asking("paid:m"))).toEqual({ budget_exhausted: 1100 });
    expect(await loop(1050, () => asking("paid:m"), capped)).toEqual({ cost_lane_ceiling_exceeded: 1050 });
    await loop(50, (index) => asking(`paid:made-up-${index}`), capped);
    expect(await loop(50, () => ({}))).toEqual({ invalid: 50 });
    expect(await loop(50, () => asking("main"), as("lk_key_invented"))).toEqual({ unauthorized: 50 });
    const unrecorded = await fleet.chat(asking("paid:m"));
    expect([unrecorded.status, unrecorded.headers.has("x-lanekeeper-call-id")]).toEqual([400, false]);

    await ledger.commit();
    const rows = async () => [await prisma.call.count(), await prisma.crossing.count()];
    expect(await rows()).toEqual([2000, 2000]);
    expect(await prisma.call.count({ where: { outcome: "refused" } })).toBe(2000);
    expect(logs.filter(({ msg }) => msg === "lane crossing")).toHaveLength(2000);
    expect(logs.filter(({ msg }) => msg.includes("not recorded"))).toMatchObject([{ agent: "ada" }]);
    expect(logs.length).toBeLessThan(2010);
    expect(await prisma.incident.findMany({ orderBy: { count: "desc" } })).toMatchObject([
      { toModel: "paid:m", cause: "budget_exhausted", count: 1101 },
      { toModel: "paid:m", cause: "above_ceiling", count: 1050 },
      { toModel: "paid:*", count: 50 },
    ]);
    const { _sum } = await prisma.crossingRollup.aggregate({ where: { stepS: 60 }, _sum: { count: true } });
    expect([_sum.count, ledger.totals.crossings.blocked, ledger.totals.calls.refused]).toEqual([
      2201, 2201, 2201,
    ]);

    // It can still be answered, another agent's refusal is recorded, and so is its own in the next hour.
    expect((await fleet.chat()).status).toBe(200);
    await fleet.chat(asking("paid:m"), { headers: as(fleet.projectKey, "bob") });
    fleet.clock.advance(3_600_000);
    await fleet.core.events.applyCommitted();
    await fleet.chat(asking("paid:m"));
    await ledger.commit();
    expect(await rows()).toEqual([2003, 2002]);
  });
});
