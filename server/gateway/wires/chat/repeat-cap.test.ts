import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails } from "@/tests/support/mock-provider";

test("a cap that a reservation relies on is sent under both names, unless the provider objects", async () => {
  const { api, chat, paid } = await testFleet("sqlite", { chain: ["paid:m"] });
  const ask = async () => (await chat({ max_completion_tokens: 50 })).status;
  expect(await ask()).toBe(200);
  await api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "day" } });
  paid.will(
    (response, { text }) => fails(400, { message: `Bad request: ${text}` })(response),
    fails(400, { message: "max_tokens and max_completion_tokens cannot both be set" }),
    answers(),
  );
  expect([await ask(), await ask()]).toEqual([400, 200]);
  expect(paid.requests.map(({ json }) => [json.max_tokens, json.max_completion_tokens])).toEqual([
    [undefined, 50],
    [50, 50],
    [50, 50],
    [undefined, 50],
  ]);
});
