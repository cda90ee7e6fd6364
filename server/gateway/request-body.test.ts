import fc from "fast-check";
import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { fails } from "@/tests/support/mock-provider";
import { readJsonBody, withNumber } from "./json-body";

const CHAT = "/v1/chat/completions";

test("the members of any JSON object put it together again", () => {
  const property = fc.property(
    fc.dictionary(fc.string({ unit: "binary" }), fc.jsonValue()),
    fc.nat(2),
    (object, indent) => {
      const { members, value } = readJsonBody(Buffer.from(JSON.stringify(object, null, indent)));
      expect(JSON.stringify(value)).toBe(JSON.stringify(object));
      expect([...members.keys()].sort()).toEqual(Object.keys(object).sort());
      expect(JSON.stringify(JSON.parse(`{${[...members.values()]}}`))).toBe(JSON.stringify(value));
    },
  );
  fc.assert(property, { seed: 2027, numRuns: 300 });
});

test("a byte order mark changes nothing, and texts that are not ASCII read as they were written", () => {
  const object = { model: "módel", messages: [{ content: "“é” → 😀" }], naïve: { é: 1 }, n: 1 };
  for (const start of ["", "\ufeff"]) {
    const body = readJsonBody(Buffer.from(start + JSON.stringify(object)));
    expect({ ...body.value }).toEqual(object);
    expect({ ...withNumber(body, ["n"], "cap", 5).value }).toEqual({ ...object, n: undefined, cap: 5 });
  }
});

test("no field of the body selects another model, in any lane", async () => {
  const fleet = await testFleet("sqlite");
  const sideDoors = String.raw`"models":["dear"],"route":"dear","fallbacks":["dear"],"plugins":[{"id":"dear"}],"Model":"dear","modelſ":["dear"],"m\u006fdels":["dear"]`;
  for (const lane of ["local", "free", "paid"]) {
    const response = await fleet.post(
      CHAT,
      `{"model":"dear","messages":[],"mod\\u0065l":"${lane}:m",${sideDoors}}`,
    );
    expect(response.status).toBe(200);
    expect(fleet[lane].requests[0].text).toBe('{"model":"m","messages":[]}');
  }
});

test("unknown fields and large integers pass untouched, except to a free model, whose record names them", async () => {
  const fleet = await testFleet("sqlite");
  const rest = '"messages":[],"seed": 12345678901234567890,"service_tier":"priority"';
  await fleet.post(CHAT, `{"model":"paid:m",${rest}}`);
  await fleet.post(CHAT, `{"model":"free:m",${rest}}`);
  expect(fleet.paid.requests[0].text).toBe(`{"model":"m",${rest}}`);
  expect(fleet.free.requests[0].text).toBe('{"model":"m","messages":[],"seed": 12345678901234567890}');
  expect(await fleet.attempts()).toMatchObject([{ omitted: null }, { omitted: '["service_tier"]' }]);
});

test("a tool with a fee of its own is never sent to a free model", async () => {
  const fleet = await testFleet("sqlite", { ceiling: "free" });
  const response = await fleet.chat({ model: "free:m", tools: [{ type: "openrouter:web_search" }] });
  expect([response.headers.get("x-lanekeeper-error"), fleet.free.connections]).toEqual([
    "unsupported_field",
    0,
  ]);
});

test("the output cap is lowered to the model's limit", async () => {
  const fleet = await testFleet("sqlite", { models: { local: { max_output_tokens: 100 } } });
  await fleet.chat({ max_tokens: 32_000 });
  await fleet.chat({ max_completion_tokens: 50 });
  expect(fleet.local.requests.map(({ json }) => json.max_tokens ?? json.max_completion_tokens)).toEqual([
    100, 50,
  ]);
});

test("a provider gets its own credential, never the client's, and cannot echo it back", async () => {
  const fleet = await testFleet("sqlite", {
    env: { PAID_KEY: "sk-provider" },
    providers: { paid: { api_key_env: "PAID_KEY" } },
  });
  fleet.local.will(fails(500));
  fleet.paid.will(fails(400, { message: "bad request from sk-provider" }));
  const response = await fleet.chat({}, { headers: { "x-api-key": fleet.key } });
  expect(await response.json()).toEqual({ error: { message: "bad request from [redacted]" } });
  expect(fleet.paid.requests[0].headers.authorization).toBe("Bearer sk-provider");
  expect(JSON.stringify([fleet.local.requests, fleet.paid.requests])).not.toContain(fleet.key);
});

test("a bad request gets an error that names the cause, and reaches no provider", async () => {
  const fleet = await testFleet("sqlite");
  const cases = [
    ['{"model":"main","messages":[', 400, "not a valid JSON object"],
    ["", 400, "not a valid JSON object"],
    ["[]", 400, "not a valid JSON object"],
    ['{"messages":[]}', 400, "needs `model`"],
    ['{"model":"a\\u0000b","messages":[]}', 400, "needs `model`"],
    ['{"model":"main"}', 400, "needs `messages`"],
    ['{"model":"main","messages":[],"stream":"yes"}', 400, "true or false"],
    [`{"model":"main","messages":${"[".repeat(200)}${"]".repeat(200)}}`, 413, "nests deeper than 128"],
    [`{"model":"main","messages":[${"0,".repeat(1_000_001)}0]}`, 413, "1000000 values"],
  ];
  for (const [body, status, message] of cases) {
    const response = await fleet.post(CHAT, body);
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  }
  expect((await fleet.chat({}, { headers: { authorization: "Bearer nope" } })).status).toBe(401);
  expect((await fleet.post("/v1/nothing", {})).status).toBe(404);
  expect(fleet.local.connections).toBe(0);
});
