import { describe, expect, test } from "vitest";
import { mockProvider, testFleet } from "@/tests/support/fleet";
import { answers, says, sendJson, streams } from "@/tests/support/mock-provider";
import { onWire } from "@/tests/support/mock-wires";
import { CLIENTS, inEachMode, PATHS, startTrials } from "./paths";

const SCHEMA = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
const GOOD = '{"count": 2, "note": "two words"}';

const DECLARE = {
  chat: (schema) => ({ response_format: { type: "json_schema", json_schema: { name: "out", schema } } }),
  messages: (schema) => ({ output_config: { format: { type: "json_schema", schema } } }),
  responses: (schema) => ({ text: { format: { type: "json_schema", name: "out", schema } } }),
};

/** An answer of `text`, with its JSON edited on the way out. */
function edited(text, edit) {
  return (response, request) => {
    const { body, events } = onWire({ text }, request);
    if (request.json.stream) streams(...events.map(edit))(response);
    else sendJson(response, 200, JSON.parse(edit(JSON.stringify(body))));
  };
}

const refuses = edited("No.", (json) =>
  json
    .replace('"content":"No."', '"refusal":"No."')
    .replace('"end_turn"', '"refusal"')
    .replace('{"type":"output_text","text":"No."', '{"type":"refusal","refusal":"No."'),
);

const ANSWERS = [
  { name: "a fitting answer", primary: [says({ reasoning: "Let me count.", text: GOOD })] },
  {
    name: "a tool call",
    primary: [says({ text: "One moment.", calls: [{ id: "c1", name: "add", input: {} }] })],
  },
  { name: "a refusal", primary: [refuses] },
  { name: "prose", primary: [answers("There are two.")], cause: "contract_broken" },
  { name: "a fenced answer", primary: [answers(`\`\`\`json\n${GOOD}\n\`\`\``)], cause: "contract_broken" },
  { name: "the wrong type", primary: [answers('{"count": "two"}')], cause: "contract_broken" },
  {
    name: "valid JSON that lost an event",
    primary: [
      edited('{"count": 2, "lost": 1, "kept": 1}', (text) =>
        text.includes('" \\"lost') ? "data: {\n\n" : text,
      ),
    ],
    cause: "bad_reply",
    needsStream: true,
  },
];

describe.each(PATHS)("a $client client of a $provider provider", (path) => {
  test("an answer that breaks the declared schema is billed and failed over, unseen", async () => {
    const common = { body: DECLARE[path.client](SCHEMA), fallback: [answers(GOOD)] };
    const trials = await startTrials(
      path,
      ANSWERS.flatMap((spec) => inEachMode({ ...spec, ...common })),
    );
    const replies = await Promise.all(trials.map(({ ask }) => ask()));
    for (const [index, { spec, calls, primary }] of trials.entries()) {
      const seen = replies[index];
      const [{ attempts }] = await calls();
      const soft = (value) => expect.soft(value, spec.label);
      soft(primary.requests[0].text).toContain('"required":["count"]');
      soft(attempts.map(({ cause, costUsd }) => [cause, costUsd])).toEqual(
        [...(spec.cause ? [spec.cause] : []), null].map((cause) => [cause, "0.000022"]),
      );
      soft(seen.error).toBeUndefined();
      if (spec.cause) soft(seen.text).toBe(GOOD);
    }
  });
});

test.each(PATHS)(
  "JSON cut short by a $client client's own cap at a $provider provider goes back",
  async (path) => {
    const models = { local: { max_output_tokens: 100 } };
    const fleet = await testFleet("sqlite", { wires: [path.provider], models });
    fleet.paid.will(answers(GOOD));
    fleet.local.will(
      edited('{"count": ', (json) =>
        json
          .replace('"stop"', '"length"')
          .replace('"end_turn"', '"max_tokens"')
          .replace('"usage":{', '"incomplete_details":{"reason":"max_output_tokens"},"usage":{'),
      ),
    );
    const { route, body } = CLIENTS[path.client];
    const capField = path.client === "responses" ? "max_output_tokens" : "max_tokens";
    const lanes = [];
    for (const stream of [false, true])
      for (const cap of [100, 101]) {
        const asked = { ...body, ...DECLARE[path.client](SCHEMA), model: "main", stream, [capField]: cap };
        lanes.push((await fleet.post(route, asked)).headers.get("x-lanekeeper-lane"));
      }
    expect(lanes).toEqual(["local", "paid", "local", "paid"]);
  },
);

test("JSON mode needs only valid JSON, and a broken contract crosses no ceiling and opens no circuit", async () => {
  const fleet = await testFleet("sqlite", { ceiling: "free" });
  const format = { type: "json_object" };
  fleet.local.will(answers('{"cut": '));
  for (let round = 0; round < 2; round++)
    for (const [{ route, body }, declaration] of [
      [CLIENTS.chat, { response_format: format }],
      [CLIENTS.responses, { text: { format } }],
    ]) {
      const response = await fleet.post(route, { ...body, ...declaration, model: "main" });
      expect([response.status, await response.text()]).toEqual([502, expect.stringContaining("JSON")]);
    }
  expect((await fleet.crossings()).map(({ outcome, cause }) => `${outcome} ${cause}`)).toEqual(
    Array(4).fill("blocked contract_broken"),
  );
  expect(fleet.gateway.health.report()).toEqual([]);
  fleet.local.will(answers("{}"));
  expect((await fleet.chat({ response_format: format })).status).toBe(200);
});

test("a schema is applied as its draft says; one that cannot be leaves the check for valid JSON", async () => {
  const fleet = await testFleet("sqlite", { chain: ["local:m"] });
  const remote = await mockProvider();
  const doubling = Object.fromEntries(
    Array.from({ length: 60 }, (_, level) => [
      level,
      { allOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) },
    ]),
  );
  const cases = [
    [{ prefixItems: [{ type: "string" }] }, "[1]", 502],
    [{ $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "string" }] }, "[1]", 502],
    [{ $id: "same", type: "string" }, "1", 502],
    [{ $id: "same", type: "number", multipleOf: 0.01 }, "0.07", 200],
    [{ $async: true, type: "string" }, "1", 502],
    [{ required: ["constructor"] }, "{}", 502],
    [{ prefixItems: [{ pattern: "^a$" }, { pattern: "^\\u00e9$" }] }, '["a", "é"]', 200],
    [{ pattern: "^\\S+\\s\\S+$" }, '"no\u00a0break"', 200],
    [{ pattern: "^(a+)+$" }, `"${"a".repeat(100)}!"`, 502],
    [{ pattern: "^(?=a)" }, '"b"', 200],
    [{ $ref: `${remote.url}/schema.json` }, "1", 200],
    [{ $ref: `${remote.url}/schema.json` }, "one", 502],
    [{ $ref: "#" }, "1", 200],
    [{ $ref: "#/$defs/0", $defs: { ...doubling, 60: { type: "number" } } }, "1", 200],
    [SCHEMA, "{}", 502],
  ];
  for (const [schema, text, status] of cases) {
    fleet.local.will(answers(text));
    expect
      .soft((await fleet.chat(DECLARE.chat(schema))).status, JSON.stringify(schema).slice(0, 80))
      .toBe(status);
  }
  expect(remote.connections).toBe(0);
});
