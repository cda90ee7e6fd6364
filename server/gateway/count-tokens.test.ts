import { expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { fails, sendJson } from "@/tests/support/mock-provider";

const wires = ["chat", "messages"];
const count = async (fleet, body) =>
  (await fleet.anthropic().beta.messages.countTokens({ model: "main", messages: MESSAGES, ...body }))
    .input_tokens;

test("the first model counts if it can; otherwise the estimate grows with each part", async () => {
  const fleet = await testFleet("sqlite", { wires });
  fleet.local.will((response) => sendJson(response, 200, { input_tokens: 4321 }), fails(404));
  expect(await count(fleet)).toBe(4321);
  expect(fleet.local.requests[0]).toMatchObject({
    path: "/v1/messages/count_tokens",
    json: { model: "m" },
  });

  const system = "Be brief.";
  const tools = [{ name: "read", input_schema: { type: "object" } }];
  const image = {
    type: "image",
    source: { type: "base64", media_type: "image/png", data: "A".repeat(400_000) },
  };
  const messages = [...MESSAGES, { role: "user", content: [image] }];
  let before = 0;
  for (const body of [{}, { system }, { system, tools }, { system, tools, messages }]) {
    const tokens = await count(fleet, body);
    expect(tokens).toBeGreaterThan(before);
    before = tokens;
  }
  expect(before).toBeLessThan(2000);
  expect([fleet.paid.connections, await fleet.calls(), await fleet.crossings()]).toEqual([0, [], []]);
});

test("a count never crosses to a dearer model, and obeys ceilings and holds", async () => {
  const fleet = await testFleet("sqlite", { wires, models: { local: { status: "quarantined" } } });
  expect(await count(fleet)).toBeGreaterThan(0);
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "0", per: "total" } });
  expect(await count(fleet, { model: "paid:m" })).toBeGreaterThan(0);
  await fleet.api.projects.set.mutate({ name: "docs", ceiling: "local" });
  await expect(count(fleet, { model: "paid:m" })).rejects.toThrow("above the cost lane ceiling");
  await fleet.api.holds.place.mutate({ scope: "fleet", reason: "Lunch" });
  await expect(count(fleet)).rejects.toThrow("Lunch");
  expect([fleet.paid.connections, await fleet.crossings()]).toEqual([0, []]);
});
