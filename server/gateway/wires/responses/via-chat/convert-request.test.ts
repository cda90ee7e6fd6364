import { expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { answers, says } from "@/tests/support/mock-provider";

const schema = { type: "object", properties: {} };

test("a conversation with tools, images and reasoning reaches Chat whole, and what cannot is named", async () => {
  const fleet = await testFleet("sqlite", { models: { local: { max_output_tokens: 50 } } });
  fleet.local.will(answers("{}"));
  const call = (id) => ({ type: "function_call", call_id: id, name: "read", arguments: "{}" });
  const read = { type: "function", name: "read" };
  await fleet.openai().responses.create({
    model: "main",
    instructions: "One",
    input: [
      { role: "developer", content: "Two" },
      {
        role: "user",
        content: [{ type: "input_image", image_url: "data:image/png;base64,AAAA", detail: "low" }],
      },
      { type: "reasoning", summary: [{ type: "summary_text", text: "Hm" }], encrypted_content: "x" },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Looking" }] },
      call("a"),
      call("b"),
      { type: "function_call_output", call_id: "a", output: "A" },
      { role: "developer", content: "Be brief" },
      { type: "function_call_output", call_id: "b", output: [{ type: "input_text", text: "B" }] },
    ],
    tools: [
      { ...read, parameters: schema, strict: true },
      { type: "function", name: "write" },
    ],
    tool_choice: { type: "allowed_tools", mode: "required", tools: [read] },
    reasoning: { effort: "low" },
    text: { format: { type: "json_schema", name: "n", schema, strict: true } },
    max_output_tokens: 100,
    prompt_cache_key: "k",
  });
  const chatCall = (id) => ({ id, type: "function", function: { name: "read", arguments: "{}" } });
  expect(fleet.local.requests[0].json).toEqual({
    model: "m",
    max_tokens: 50,
    messages: [
      { role: "system", content: "One\n\nTwo" },
      {
        role: "user",
        content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA", detail: "low" } }],
      },
      {
        role: "assistant",
        content: "Looking",
        reasoning_content: "Hm",
        tool_calls: [chatCall("a"), chatCall("b")],
      },
      { role: "tool", tool_call_id: "a", content: "A" },
      { role: "tool", tool_call_id: "b", content: "B" },
      { role: "user", content: "Be brief" },
    ],
    tools: [{ type: "function", function: { name: "read", parameters: schema, strict: true } }],
    tool_choice: "required",
    reasoning_effort: "low",
    response_format: { type: "json_schema", json_schema: { name: "n", schema, strict: true } },
  });
  expect((await fleet.attempts())[0].omitted).toBe('["prompt_cache_key"]');
});

test("free-text, namespaced and searched-for tools go to Chat as functions and come back as they were", async () => {
  const fleet = await testFleet("sqlite");
  const tools = [
    {
      type: "custom",
      name: "apply_patch",
      format: { type: "grammar", syntax: "lark", definition: "start: PATCH" },
    },
    { type: "namespace", name: "crm", description: "Customers", tools: [{ type: "function", name: "find" }] },
    { type: "function", name: "crm__find" },
    { type: "tool_search", execution: "client", parameters: schema },
  ];
  const inputs = [{ input: '*** Begin "Patch"\n' }, { q: 1 }, { q: 2 }, { query: "mail" }];
  fleet.local.will((response, request) => {
    const calls = inputs.map((input, at) => ({
      id: `c${at}`,
      name: request.json.tools[at].function.name,
      input,
    }));
    says({ calls })(response, request);
  });
  const { responses } = fleet.openai();
  const ask = { model: "main", input: "Hello", tools };
  const { output } = await responses.create(ask);
  for (const items of [output, (await responses.stream(ask).finalResponse()).output])
    expect(
      items.map(({ type, name, namespace, input, arguments: json }) => [
        type,
        name,
        namespace,
        input ?? json,
      ]),
    ).toEqual([
      ["custom_tool_call", "apply_patch", undefined, inputs[0].input],
      ["function_call", "find", "crm", '{"q":1}'],
      ["function_call", "crm__find", undefined, '{"q":2}'],
      ["tool_search_call", undefined, undefined, { query: "mail" }],
    ]);

  const found = { type: "tool_search_output", call_id: "c3", tools: [{ type: "function", name: "mail" }] };
  await responses.create({ ...ask, input: [...output, found] });
  const { json } = fleet.local.requests[2];
  expect(json.messages[0].tool_calls.map((call) => call.function)).toEqual(
    inputs.map((input, at) => ({ name: json.tools[at].function.name, arguments: JSON.stringify(input) })),
  );
  expect(json.tools[0].function.parameters.properties.input.description).toContain("start: PATCH");
  expect(json.tools[4].function.name).toBe("mail");
});

test("reasoning that a translation wrote is kept from a provider that would look its id up", async () => {
  const fleet = await testFleet("sqlite", { providers: { paid: { wires: ["responses"] } } });
  fleet.local.will(says({ reasoning: "Hm", text: "Hi" }));
  const { responses } = fleet.openai();
  const { output } = await responses.create({ model: "main", input: "Hello" });
  const theirs = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "x" };
  await responses.create({ model: "paid:m", input: [theirs, ...output] });
  expect(fleet.paid.requests[0].json.input).toEqual([theirs, output[1]]);
});

test("stored state and provider-run tools are refused by name", async () => {
  const fleet = await testFleet("sqlite");
  const cases = [
    [{ previous_response_id: "resp_1" }, "the field `previous_response_id`"],
    [{ input: [{ id: "msg_1" }] }, "an item of type `item_reference`"],
    [{ input: [{ type: "compaction", encrypted_content: "x" }] }, "an item of type `compaction`"],
    [{ tools: [{ type: "web_search" }] }, "the built-in tool `web_search`"],
  ];
  for (const [body, reason] of cases)
    await expect(
      fleet.openai().responses.create({ model: "main", input: "Hi", ...body }),
    ).rejects.toMatchObject({
      code: "unsupported_field",
      message: expect.stringContaining(`cannot carry ${reason}`),
    });
  expect(fleet.local.connections + fleet.paid.connections).toBe(0);
});

test("the search that Codex offers unasked moves no call to a paid model: it is left out, and named", async () => {
  const speaks = { wires: ["responses"] };
  const fleet = await testFleet("sqlite", { providers: { free: speaks, paid: speaks } });
  const tools = [
    { type: "function", name: "read" },
    { type: "web_search", external_web_access: false },
  ];
  const ask = (model, more) => fleet.openai().responses.create({ model, input: "Hi", tools, ...more });
  for (const model of ["main", "free:m", "paid:m"]) await ask(model);
  expect([fleet.local, fleet.free, fleet.paid].map(({ requests }) => requests[0].json.tools.length)).toEqual([
    1, 1, 2,
  ]);
  const named = { omitted: '["tools: web_search"]' };
  expect(await fleet.attempts()).toMatchObject([named, named, { omitted: null }]);
  await expect(ask("free:m", { tool_choice: "required" })).rejects.toThrow("may have a fee");
});

test("under a budget, a translated call gets the cap that was reserved, and a native one no search", async () => {
  const models = { paid: { max_output_tokens: 1000 } };
  const tools = [{ type: "web_search", external_web_access: false }];
  for (const [wire, sent] of Object.entries({
    chat: { max_tokens: 1000 },
    responses: { max_output_tokens: 1000, tools: [] },
  })) {
    const fleet = await testFleet("sqlite", { wires: [wire], models });
    await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "total" } });
    await fleet.openai().responses.create({ model: "paid:m", input: "Hi", tools });
    expect(fleet.paid.requests[0].json).toMatchObject(sent);
  }
});
