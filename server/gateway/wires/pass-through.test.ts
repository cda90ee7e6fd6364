import { expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { fails, says, sendJson, streams } from "@/tests/support/mock-provider";
import { event, onWire } from "@/tests/support/mock-wires";

const wires = ["chat", "messages", "responses"];
const ASK = { model: "main", max_tokens: 100, messages: MESSAGES };
const TURN = {
  reasoning: "Hm",
  text: "Let me look",
  calls: [{ id: "c1", name: "read", input: { path: "a" } }],
};
const eventsOf = (path, turn) => onWire(turn, { path, json: {} }).events;
const errorOf = async (response) => (await response.json()).error.message;

test("the official clients get tool-using turns, plain and streamed, with cache reads and writes booked", async () => {
  const fleet = await testFleet("sqlite", { wires });
  const usage = {
    input_tokens: 100,
    cache_read_input_tokens: 900,
    cache_creation_input_tokens: 50,
    output_tokens: 47,
  };
  fleet.local.will(says({ ...TURN, usage }));
  const { messages } = fleet.anthropic();
  for (const message of [await messages.create(ASK), await messages.stream(ASK).finalMessage()])
    expect(message.content).toMatchObject([
      { signature: "c2lnbmVk" },
      { text: "Let me look" },
      TURN.calls[0],
    ]);

  const input_tokens_details = { cached_tokens: 900, cache_write_tokens: 50 };
  fleet.local.will(says({ ...TURN, usage: { input_tokens: 1050, input_tokens_details, output_tokens: 47 } }));
  const { responses } = fleet.openai();
  const ask = { model: "main", input: "Hello" };
  for (const response of [await responses.create(ask), await responses.stream(ask).finalResponse()])
    expect(response.output[2]).toMatchObject({ call_id: "c1", arguments: '{"path":"a"}' });

  const booked = {
    inputTokens: 100,
    cacheReadTokens: 900,
    cacheWriteTokens: 50,
    outputTokens: 47,
    metering: "reported",
  };
  expect(await fleet.attempts()).toMatchObject(Array(4).fill(booked));
});

test("Messages usage is cumulative, adds a compaction, and keeps the input's count when the stream is cut", async () => {
  const fleet = await testFleet("sqlite", { wires, chain: ["local:m"] });
  const opening = eventsOf("/messages", { text: "12345678", usage: { input_tokens: 27 } }).slice(0, 4);
  const closing = (usage) => event("message_delta", { delta: { stop_reason: "end_turn" }, usage });
  const iterations = [
    { type: "compaction", input_tokens: 1000, output_tokens: 10 },
    { type: "message", input_tokens: 27, output_tokens: 47 },
  ];
  fleet.local.will(
    streams(...opening, closing({ input_tokens: 27, output_tokens: 47 })),
    streams(...opening, closing({ input_tokens: null, output_tokens: 47, iterations })),
    streams(...opening),
  );
  const ask = () => fleet.anthropic().messages.stream(ASK).finalText();
  expect([await ask(), await ask()]).toEqual(["12345678", "12345678"]);
  await expect(ask()).rejects.toThrow("The answer is incomplete");
  expect(await fleet.attempts()).toMatchObject([
    { inputTokens: 27, outputTokens: 47 },
    { inputTokens: 1027, outputTokens: 57 },
    { inputTokens: 27, outputTokens: 2, metering: "estimated" },
  ]);
});

test("a Responses stream that is cut is raised by the official client, however it reads", async () => {
  const fleet = await testFleet("sqlite", { wires });
  fleet.local.will(streams(...eventsOf("/responses", { text: "One two" }).slice(0, 4)));
  const { responses } = fleet.openai();
  const ask = { model: "main", input: "Hello", stream: true };
  await expect(responses.stream(ask).finalResponse()).rejects.toThrow("The answer is incomplete");
  await expect((await responses.create(ask)).toReadableStream().pipeTo(new WritableStream())).rejects.toThrow(
    "The answer is incomplete",
  );
});

test("fields, headers, the beta query, events and error bodies pass untouched; the client's key does not", async () => {
  const fleet = await testFleet("sqlite", {
    wires,
    env: { PAID_KEY: "sk-provider" },
    providers: { paid: { api_key_env: "PAID_KEY" } },
  });
  const rest = '"stream":true,"messages":[],"input":[],"novel": {"id":12345678901234567890}';
  const headers = {
    "x-api-key": fleet.key,
    "anthropic-api-key": fleet.key,
    "anthropic-version": "2030-01-01",
    "anthropic-beta": "novel-2030, interleaved-thinking-2025-05-14",
    "anthropic-novel": "1",
    "openai-beta": "novel",
  };
  for (const path of ["/v1/messages", "/v1/responses"]) {
    const [first, ...others] = eventsOf(path, TURN);
    const events = [first, event("ping"), 'event: novel\ndata: {"n": 12345678901234567890}\n\n', ...others];
    const error = { type: "error", error: { message: "No." }, request_id: "req_1" };
    fleet.paid.will(streams(...events), (response) => sendJson(response, 400, error));
    const ask = (model) =>
      fleet.post(`${path}?beta=true&model=dear`, `{"model":"${model}",${rest},"fallbacks":["dear"]}`, {
        headers,
      });
    expect(await (await ask("paid:m")).text()).toBe(events.join(""));
    expect(await (await ask("paid:m")).json()).toEqual(error);
    expect(fleet.paid.requests.at(-1).text).toBe(`{"model":"m",${rest}}`);
    await (await ask("free:m")).text();
  }
  const { "anthropic-api-key": _, "openai-beta": beta, ...passed } = headers;
  expect(fleet.paid.requests[0]).toMatchObject({
    path: "/v1/messages?beta=true",
    headers: { ...passed, "x-api-key": "sk-provider" },
  });
  expect(fleet.paid.requests[2]).toMatchObject({ path: "/v1/responses", headers: { "openai-beta": beta } });
  expect(JSON.stringify([fleet.paid.requests, fleet.free.requests])).not.toMatch(
    new RegExp(`${fleet.key}|dear`),
  );
  expect(JSON.stringify(fleet.free.requests)).not.toContain("novel");
  expect(fleet.free.requests[0].headers["anthropic-beta"]).toBe("interleaved-thinking-2025-05-14");
  expect(
    (await fleet.attempts()).filter(({ lane }) => lane === "free").map(({ omitted }) => JSON.parse(omitted)),
  ).toEqual([
    ["input", "novel", "fallbacks", "anthropic-api-key", "anthropic-beta: novel-2030", "anthropic-novel"],
    ["messages", "novel", "fallbacks", "openai-beta"],
  ]);
});

test("no tool brings in another model, and none with a fee reaches a free one", async () => {
  const fleet = await testFleet("sqlite", { wires });
  const advisor = { type: "advisor_20260301", name: "advisor", model: "dear" };
  const said = (...content) => ({ messages: [{ role: "user", content }] });
  const pdf = { type: "document", source: { type: "url", url: "https://example.com/a.pdf" } };
  const cases = [
    ["messages", "paid:m", { tools: [advisor] }, "`advisor`, which would call another model"],
    ["messages", "local:m", said({ type: "tool_addition", tool: { definition: advisor } }), "`advisor`"],
    ["messages", "free:m", { tools: [{ type: "web_search_20250305" }] }, "tool `web_search` may have a fee"],
    ["messages", "free:m", said({ type: "tool_result", content: [pdf] }), "attached file"],
    ["responses", "paid:m", { tools: [{ type: "image_generation" }] }, "another model"],
    [
      "responses",
      "free:m",
      { input: [{ type: "additional_tools", tools: [{ type: "web_search" }] }] },
      "fee",
    ],
    ["responses", "free:m", { prompt: { id: "p" } }, "stored `prompt`"],
    ["responses", "paid:m", { background: true }, "`background` is not supported"],
    [
      "chat/completions",
      "paid:m",
      { tools: [{ type: "x:y", parameters: { model: "dear" } }] },
      "another model",
    ],
  ];
  for (const [path, model, body, reason] of cases) {
    const response = await fleet.post(`/v1/${path}`, { model, messages: [], input: [], ...body });
    expect([response.headers.get("x-lanekeeper-error"), await errorOf(response)]).toEqual([
      "unsupported_field",
      expect.stringContaining(reason),
    ]);
  }
  expect(fleet.local.connections + fleet.free.connections + fleet.paid.connections).toBe(0);
  expect(
    (await fleet.post("/v1/messages", { ...ASK, model: "paid:m", tools: [{ type: "web_search_20250305" }] }))
      .status,
  ).toBe(200);
});

test("a lowered output cap takes the thinking budget down with it", async () => {
  const models = { local: { max_output_tokens: 4000 }, paid: { max_output_tokens: 1000 } };
  const fleet = await testFleet("sqlite", { wires, models });
  fleet.local.will(fails(500));
  await fleet.post("/v1/messages", {
    ...ASK,
    max_tokens: 32_000,
    thinking: { type: "enabled", budget_tokens: 31_999 },
  });
  expect(fleet.local.requests[0].json).toMatchObject({ max_tokens: 4000, thinking: { budget_tokens: 3999 } });
  expect(fleet.paid.requests[0].json).toMatchObject({ max_tokens: 1000, thinking: { type: "disabled" } });
});

test("every refusal has the shape of the wire that was called, and no official client retries it", async () => {
  const fleet = await testFleet("sqlite", { wires, ceiling: "free", chain: ["paid:m"] });
  const anthropicError = (status, type) => ({ status, error: { type: "error", error: { type } } });
  await expect(fleet.anthropic({ maxRetries: 2 }).messages.create(ASK)).rejects.toMatchObject(
    anthropicError(400, "billing_error"),
  );
  await expect(
    fleet.openai({ maxRetries: 2 }).responses.create({ model: "main", input: "Hi" }),
  ).rejects.toMatchObject({ status: 400, code: "cost_lane_ceiling_exceeded" });
  expect(await fleet.calls()).toHaveLength(2);

  const stranger = fleet.anthropic({ apiKey: "nope" });
  for (const ask of [
    () => stranger.messages.create(ASK),
    () => stranger.beta.messages.countTokens(ASK),
    () => stranger.models.list(),
  ])
    await expect(ask()).rejects.toMatchObject(anthropicError(401, "authentication_error"));
  await expect(fleet.anthropic().messages.batches.list()).rejects.toMatchObject(
    anthropicError(404, "not_found_error"),
  );
  const deep = await fleet.post("/v1/messages", `{"messages":${"[".repeat(200)}`);
  expect(await deep.json()).toMatchObject({ type: "error", error: { type: "request_too_large" } });
  expect(await errorOf(await fleet.post("/v1/responses", { model: "main" }))).toContain("needs `input`");
});

test("Anthropic's client lists the models", async () => {
  const fleet = await testFleet("sqlite", { ceiling: "local", models: { local: { context_window: 8192 } } });
  const listed = [];
  for await (const model of fleet.anthropic().models.list()) listed.push(model);
  expect(listed).toMatchObject(
    ["main", "local:m"].map((id) => ({ id, type: "model", display_name: id, max_input_tokens: 8192 })),
  );
  expect(await fleet.anthropic().models.retrieve("local:m")).toEqual(listed[1]);
});

test("embeddings fail over to the same model elsewhere, and never to another", async () => {
  const moreModels = [{ id: "local:other", provider: "local", cost_lane: "local" }];
  const fleet = await testFleet("sqlite", {
    chain: ["free:m", "local:other", "paid:m"],
    moreModels,
    models: { paid: { price_out: undefined } },
  });
  fleet.free.will(fails(500));
  const vectors = { data: [{ embedding: [0.5] }], usage: { prompt_tokens: 7 } };
  fleet.paid.will((response) => sendJson(response, 200, vectors), fails(500));
  const embed = (headers) =>
    fleet.openai().embeddings.create({ model: "main", input: "Hi", encoding_format: "float" }, { headers });
  expect(await embed()).toEqual(vectors);
  expect((await fleet.attempts())[1]).toMatchObject({ model: "paid:m", inputTokens: 7, costNanos: 7000n });
  await expect(embed()).rejects.toMatchObject({ status: 500 });
  await expect(embed({ "x-lanekeeper-max-cost-lane": "local" })).rejects.toThrow(
    "above the cost lane ceiling",
  );
  expect(fleet.local.connections).toBe(0);
});
