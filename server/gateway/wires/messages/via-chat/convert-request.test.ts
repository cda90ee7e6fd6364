import { expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { answers, fails, says } from "@/tests/support/mock-provider";

const ASK = { model: "main", max_tokens: 100, messages: MESSAGES };
const schema = { type: "object", properties: {} };
const text = (text) => ({ type: "text", text });
const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
const THOUGHT = [
  ...MESSAGES,
  { role: "assistant", content: [{ type: "thinking", thinking: "Hm", signature: "" }, text("Hi")] },
  ...MESSAGES,
];

test("a conversation with tools, images and thinking reaches Chat whole, and what cannot is named", async () => {
  const fleet = await testFleet("sqlite");
  fleet.local.will(answers("{}"));
  const use = (id) => ({ type: "tool_use", id, name: "read", input: { id } });
  await fleet.anthropic().beta.messages.create({
    ...ASK,
    betas: ["novel-2030"],
    novel: true,
    system: [text("One"), { ...text("Two"), cache_control: { type: "ephemeral" } }],
    messages: [
      { role: "user", content: [text("Look"), image] },
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Hm", signature: "c2ln" },
          { type: "redacted_thinking", data: "x" },
          use("a"),
          use("b"),
        ],
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a", content: [image] },
          text("Go on"),
          { type: "tool_result", tool_use_id: "b", content: "Gone", is_error: true },
        ],
      },
      { role: "system", content: "Be brief" },
    ],
    tools: [{ name: "read", description: "Reads", input_schema: schema }],
    tool_choice: { type: "any", disable_parallel_tool_use: true },
    thinking: { type: "enabled", budget_tokens: 8000 },
    output_config: { format: { type: "json_schema", schema } },
    stop_sequences: ["END"],
    temperature: 0,
  });
  const picture = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
  const call = (id) => ({ id, type: "function", function: { name: "read", arguments: `{"id":"${id}"}` } });
  const [{ path, headers, json }] = fleet.local.requests;
  expect([path, headers["anthropic-beta"]]).toEqual(["/v1/chat/completions", undefined]);
  expect(json).toEqual({
    model: "m",
    max_tokens: 100,
    messages: [
      { role: "system", content: "One\n\nTwo" },
      { role: "user", content: [text("Look"), picture] },
      { role: "assistant", content: null, reasoning_content: "Hm", tool_calls: [call("a"), call("b")] },
      { role: "tool", tool_call_id: "a", content: "(The attachments follow in the next user message.)" },
      { role: "tool", tool_call_id: "b", content: "The tool failed.\n\nGone" },
      {
        role: "user",
        content: [text("Attachments from the tool call a:"), picture, text("Go on"), text("Be brief")],
      },
    ],
    tools: [{ type: "function", function: { name: "read", description: "Reads", parameters: schema } }],
    tool_choice: "required",
    parallel_tool_calls: false,
    reasoning_effort: "medium",
    response_format: { type: "json_schema", json_schema: { name: "answer", schema } },
    stop: ["END"],
    temperature: 0,
  });
  expect((await fleet.attempts())[0].omitted).toBe('["novel","anthropic-beta"]');
});

test("long names and odd ids are made to fit, the same way each time, and mapped back", async () => {
  const fleet = await testFleet("sqlite");
  const names = ["a", "b"].map((end) => `mcp__${"long".repeat(20)}__${end}`);
  const tools = names.map((name) => ({ name, input_schema: schema }));
  fleet.local.will((response, request) =>
    says({ calls: [{ id: "functions.read:0", name: request.json.tools[1].function.name, input: {} }] })(
      response,
      request,
    ),
  );
  const { messages } = fleet.anthropic();
  const { content } = await messages.create({ ...ASK, tools });
  expect(content).toMatchObject([{ name: names[1], id: expect.stringMatching(/^[\w-]+$/) }]);

  const uses = [...content, { ...content[0], id: `toolu_${"x".repeat(80)}` }];
  const results = uses.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: "ok" }));
  await messages.create({
    ...ASK,
    tools,
    messages: [...MESSAGES, { role: "assistant", content: uses }, { role: "user", content: results }],
  });
  const [first, second] = fleet.local.requests.map(({ json }) => json);
  const [, { tool_calls }, ...answered] = second.messages;
  expect(second.tools).toEqual(first.tools);
  expect(tool_calls[0].function.name).toBe(first.tools[1].function.name);
  expect(tool_calls[0].function.name).toHaveLength(64);
  expect(tool_calls.map(({ id }) => id)).toEqual(["functions.read:0", expect.stringMatching(/^\w{40}$/)]);
  expect(answered.map(({ tool_call_id }) => tool_call_id)).toEqual(tool_calls.map(({ id }) => id));
});

test("a large integer in a tool call survives in both directions", async () => {
  const fleet = await testFleet("sqlite");
  const input = '{"id":12345678901234567891}';
  const message = { tool_calls: [{ id: "a", function: { name: "ban", arguments: input } }] };
  fleet.local.will((response) => response.end(JSON.stringify({ choices: [{ message }] })));
  const history = `[{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"ban","input":${input}}]},{"role":"user","content":"Again"}]`;
  const response = await fleet.post("/v1/messages", `{"model":"main","messages":${history}}`);
  expect(fleet.local.requests[0].json.messages[0].tool_calls[0].function.arguments).toBe(input);
  expect(await response.text()).toContain(`"input":${input}`);
});

test("thinking from Chat gets no signature, and is kept from Claude, which would reject it", async () => {
  const moreModels = [{ id: "paid:claude-x", provider: "paid" }];
  const fleet = await testFleet("sqlite", { providers: { paid: { wires: ["messages"] } }, moreModels });
  const { messages } = fleet.anthropic();
  fleet.local.will(says({ reasoning: "Hm", text: "Hi" }));
  expect((await messages.stream(ASK).finalMessage()).content).toEqual(THOUGHT[1].content);
  expect((await messages.stream({ ...ASK, thinking: { type: "disabled" } }).finalMessage()).content).toEqual([
    text("Hi"),
  ]);
  for (const model of ["paid:claude-x", "paid:m"])
    await messages.create({ ...ASK, model, messages: THOUGHT });
  expect(fleet.paid.requests.map(({ json }) => json.messages[1].content)).toEqual([
    [text("Hi")],
    THOUGHT[1].content,
  ]);
});

test("a model that objects to a field of ours is asked again without it, and only once", async () => {
  const fleet = await testFleet("sqlite");
  fleet.local.will(
    fails(400, { message: '"m" does not support thinking' }),
    fails(400, { message: "property 'reasoning_content' is unsupported" }),
    fails(400, { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." }),
    answers(),
    fails(400, { message: "Unsupported reasoning_effort" }),
  );
  const ask = () =>
    fleet.anthropic().messages.create({ ...ASK, messages: THOUGHT, output_config: { effort: "max" } });
  await ask();
  await expect(ask()).rejects.toThrow("Unsupported reasoning_effort");
  const sent = fleet.local.requests.map(({ json }) => json);
  expect([sent.length, sent[0].reasoning_effort, fleet.paid.connections]).toEqual([5, "high", 0]);
  expect(sent[4]).toEqual({
    model: "m",
    max_completion_tokens: 100,
    messages: [...MESSAGES, { role: "assistant", content: "Hi" }, ...MESSAGES],
  });
  expect((await fleet.attempts())[3].omitted).toBe('["reasoning_content","reasoning_effort"]');
});

test("what Chat cannot carry skips the candidate, as a crossing, and a refusal says what it was", async () => {
  const fleet = await testFleet("sqlite", { providers: { paid: { wires: ["messages"] } } });
  const said = (role, ...content) => ({ messages: [{ role, content }] });
  const cases = [
    [{ tools: [{ type: "web_search_20250305", name: "web_search" }] }, "the built-in tool `web_search`."],
    [{ container: "c" }, "the field `container`"],
    [said("user", { type: "image", source: { type: "file", file_id: "f" } }), "an image given by `file`"],
    [said("user", { type: "novel" }), "a block of type `novel`"],
    [said("assistant", text("{")), "a prefilled answer"],
  ];
  for (const [body, reason] of cases)
    await expect(fleet.anthropic().messages.create({ ...ASK, ...body, model: "local:m" })).rejects.toThrow(
      `local:m is reached through Chat, which cannot carry ${reason}`,
    );
  await fleet.anthropic().messages.create({ ...ASK, ...cases[0][0] });
  expect(await fleet.crossings()).toMatchObject([{ outcome: "crossed", cause: "cannot_serve" }]);
  expect(fleet.local.connections).toBe(0);
});

test("tools and effort are those that the history has last set", async () => {
  const fleet = await testFleet("sqlite");
  const changes = [
    { type: "tool_removal", tool: { type: "tool_reference", name: "old" } },
    {
      type: "tool_addition",
      tool: { type: "tool_definition", definition: { name: "new", input_schema: schema } },
    },
  ];
  await fleet.post("/v1/messages", {
    ...ASK,
    system: [text("x-anthropic-billing-header: cc_version=1;")],
    tools: ["old", "kept"].map((name) => ({ name, input_schema: schema })),
    output_config: { effort: "high" },
    messages: [...MESSAGES, { role: "system", content: changes, output_config: { effort: "low" } }],
  });
  const { tools, messages, reasoning_effort } = fleet.local.requests[0].json;
  expect([tools.map((tool) => tool.function.name), messages, reasoning_effort]).toEqual([
    ["kept", "new"],
    MESSAGES,
    "low",
  ]);
});

test("Gemini, which wants its signatures back, is told that there are none", async () => {
  const fleet = await testFleet("sqlite");
  fleet.local.will(
    fails(400, { message: "Function call is missing a thought_signature in functionCall parts." }),
    answers(),
  );
  const call = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: {} }] };
  await fleet.anthropic().messages.create({ ...ASK, messages: [call, ...MESSAGES] });
  expect(fleet.local.requests.map(({ json }) => json.messages[0].tool_calls[0].extra_content)).toEqual([
    undefined,
    { google: { thought_signature: "skip_thought_signature_validator" } },
  ]);
});
