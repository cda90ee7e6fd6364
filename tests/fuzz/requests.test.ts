import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens } from "@/server/gateway/wires/messages/estimate-tokens";
import { worstCase } from "@/server/gateway/worst-case";
import { PATHS } from "@/tests/faults/paths";
import { mutated, runs, spoiledEverywhere, unlessRefused } from "./fuzz";
import { modelOn, requestOf, wireNamed } from "./wires";

const schema = { type: "object", properties: { id: { type: "integer" } } };
const text = (text, type = "text") => ({ type, text });
const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };

const SAMPLES = {
  chat: {
    messages: [
      { role: "user", content: [text("Lóok"), { type: "image_url", image_url: { url: "data:," } }] },
    ],
    tools: [{ type: "function", function: { name: "read", parameters: schema } }],
    stream_options: { include_usage: false },
    max_tokens: 100,
    n: 2,
  },
  embeddings: { input: ["one", [1, 2]], dimensions: 8 },
  messages: {
    system: [text("Be brief")],
    messages: [
      {
        role: "user",
        content: [text("Lóok"), image, { type: "document", source: { type: "text", data: "A" } }],
      },
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Hm", signature: "" },
          { type: "tool_use", id: "a", name: "read", input: { id: 1e21, also: { n: 1 } } },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: [text("Gone"), image] }] },
    ],
    tools: [{ name: "read", description: "Reads", input_schema: schema, input_examples: [{ id: 1 }] }],
    tool_choice: { type: "tool", name: "read" },
    thinking: { type: "enabled", budget_tokens: 8000 },
    output_config: { effort: "low", format: { type: "json_schema", schema } },
    max_tokens: 100,
  },
  responses: {
    instructions: "Be brief",
    input: [
      { role: "user", content: [text("Lóok", "input_text"), { type: "input_image", image_url: "data:," }] },
      { type: "reasoning", summary: [text("Hm", "summary_text")] },
      { type: "function_call", call_id: "a", name: "read", namespace: "files", arguments: "{}" },
      { type: "custom_tool_call", call_id: "b", name: "patch", input: "+" },
      { type: "function_call_output", call_id: "a", output: "Gone" },
      { type: "custom_tool_call_output", call_id: "b", output: [text("Done", "input_text")] },
    ],
    tools: [
      { type: "namespace", name: "files", tools: [{ type: "function", name: "read", parameters: schema }] },
      { type: "custom", name: "patch", format: { syntax: "lark", definition: "start: /./" } },
    ],
    tool_choice: { type: "allowed_tools", mode: "auto", tools: [{ type: "custom", name: "patch" }] },
    text: { format: { type: "json_schema", name: "answer", schema } },
    max_output_tokens: 100,
  },
};

test("a field that a JSON library gives a meaning to is passed on like any other", () => {
  const [wire, model] = [wireNamed("chat"), modelOn("chat")];
  const stream_options = { isLosslessNumber: true, include_usage: true };
  const request = requestOf(wire, { model: "main", messages: [], stream: true, stream_options });
  const { body } = wire.exchangeWith(model, request).prepare(model, request);
  expect(JSON.parse(body)).toMatchObject({ stream_options });
});

test.each([...PATHS, { client: "embeddings", provider: "chat" }])(
  "any $client request is refused with a reason, or reaches $provider as JSON for the planned model",
  ({ client, provider }) => {
    const wire = wireNamed(client);
    const sample = { model: "main", stream: client !== "embeddings", ...SAMPLES[client] };
    let sentCount = 0;
    const property = fc.property(mutated(sample), fc.constantFrom("local", "free", "paid"), (body, lane) => {
      const request = unlessRefused(() => requestOf(wire, body));
      if (!request) return;
      const model = modelOn(provider, lane);
      const { outputs } = wire.demand(request, model);
      if (Number.isNaN(outputs)) expect(worstCase(wire, request, model)).toBeTypeOf("string");
      else expect(outputs).toBeGreaterThanOrEqual(0);
      if (client === "messages") expect(estimateTokens(request.body.value)).toBeGreaterThanOrEqual(0);
      const exchange = wire.exchangeWith(model, request);
      if (typeof exchange === "string") return;
      const sent = JSON.parse(exchange.prepare(model, request).body);
      sentCount++;
      expect(sent.model).toBe("m");
      if (client !== "messages" || provider !== "chat") return;
      for (const call of sent.messages.flatMap(({ tool_calls = [] }) => tool_calls))
        expect(() => JSON.parse(call.function.arguments)).not.toThrow();
    });
    const examples = spoiledEverywhere(sample).map((body) => [body, "paid"]);
    fc.assert(property, { ...runs(600), examples });
    expect(sentCount).toBeGreaterThan(50);
  },
);
