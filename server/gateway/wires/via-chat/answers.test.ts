import { describe, expect, test } from "vitest";
import { MESSAGES, testFleet } from "@/tests/support/fleet";
import { chunk, fails, says, sendJson, streams } from "@/tests/support/mock-provider";

const call = (index, args, id, name) =>
  chunk({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const DONE = "data: [DONE]\n\n";

/** Each official client, with its answer reduced to `{ parts, stop, usage }` in the words of Messages. */
const CLIENTS = {
  async Messages(fleet, stream) {
    const ask = { model: "main", max_tokens: 100, messages: MESSAGES };
    const { messages } = fleet.anthropic();
    const { content, stop_reason, usage } = await (stream
      ? messages.stream(ask).finalMessage()
      : messages.create(ask));
    return {
      parts: content.map(
        ({ text, thinking, id, name, input }) => text ?? (id ? { id, name, input } : { thinking }),
      ),
      stop: stop_reason,
      usage: [
        usage.input_tokens,
        usage.cache_read_input_tokens,
        usage.cache_creation_input_tokens,
        usage.output_tokens,
      ],
    };
  },
  async Responses(fleet, stream) {
    const ask = { model: "main", input: "Hello" };
    const { responses } = fleet.openai();
    const { output, incomplete_details, usage } = await (stream
      ? responses.stream(ask).finalResponse()
      : responses.create(ask));
    const { cached_tokens: read, cache_write_tokens: written } = usage.input_tokens_details;
    const parts = output
      .filter(({ status }) => status !== "incomplete")
      .map(({ content, summary, call_id: id, name, arguments: json }) =>
        id ? { id, name, input: JSON.parse(json) } : (content?.[0].text ?? { thinking: summary[0].text }),
      );
    const stop = { max_output_tokens: "max_tokens", content_filter: "refusal" }[incomplete_details?.reason];
    return {
      parts,
      stop: stop ?? (parts.some(({ id }) => id) ? "tool_use" : "end_turn"),
      usage: [usage.input_tokens - read - written, read, written, usage.output_tokens],
    };
  },
};

describe.each(Object.entries(CLIENTS))("a Chat answer as %s", (_, ask) => {
  test("carries reasoning, text, parallel tool calls and the usage known only at the end", async () => {
    const fleet = await testFleet("sqlite");
    const calls = [
      { id: "c1", name: "read", input: { path: "ü.txt" } },
      { id: "c2", name: "list", input: {} },
    ];
    const prompt_tokens_details = { cached_tokens: 900, cache_write_tokens: 50 };
    const usage = { prompt_tokens: 1000, prompt_tokens_details, completion_tokens: 47 };
    fleet.local.will(says({ reasoning: "Hm", text: "Let me look", calls, usage }));
    const answer = {
      parts: [{ thinking: "Hm" }, "Let me look", ...calls],
      stop: "tool_use",
      usage: [50, 900, 50, 47],
    };
    expect([await ask(fleet, false), await ask(fleet, true)]).toEqual([answer, answer]);
    expect(await fleet.attempts()).toMatchObject(Array(2).fill({ inputTokens: 50, outputTokens: 47 }));
  });

  test("has whole, separate tool calls however the provider streams them", async () => {
    const fleet = await testFleet("sqlite");
    const a = { id: "a", name: "read", input: { n: 1 } };
    const b = { id: "b", name: "list", input: { n: 2 } };
    const anyId = { id: expect.stringMatching(/^call_\w+$/) };
    const cases = [
      [
        [call(0, '{"n"', "a", "read"), call(1, "{", "b", "list"), call(0, ":1}"), call(1, '"n":2}')],
        [a, b],
      ],
      [[chunk({ content: "\n\n" }), call(0, '{"n":1}', "a", "read")], [a]],
      [
        [call(0, '{"n":1}', "a", "read"), call(0, '{"n":2}', "b", "list")],
        [a, b],
      ],
      [
        [call(undefined, '{"n":1}', "a", "read"), call(undefined, { n: 2 }, "b", "list")],
        [a, b],
      ],
      [
        [call(0, '{"n":1}', undefined, "read"), call(1, '{"n":2}', undefined, "list")],
        [
          { ...a, ...anyId },
          { ...b, ...anyId },
        ],
      ],
      [
        [call(0, '{"n":1}', "a", "read"), call(1, '{"n":2}', "a", "list")],
        [a, { ...b, ...anyId }],
      ],
      [
        [call(0, "", "a", "read"), call(1, "", "b", "list")],
        [
          { ...a, input: {} },
          { ...b, input: {} },
        ],
      ],
      [
        [call(0, '{"n"', "a", "read"), chunk({ content: "Do" }), call(0, ":1}"), chunk({ content: "ne" })],
        [a, "Done"],
      ],
    ];
    for (const [events, parts] of cases) {
      fleet.local.will(streams(...events, chunk({}, "stop"), DONE));
      const answer = await ask(fleet, true);
      expect([answer.parts, answer.stop]).toEqual([parts, "tool_use"]);
    }
  });

  test("says why it stopped, and never offers a broken tool call as a whole one", async () => {
    const fleet = await testFleet("sqlite", { chain: ["local:m"], settings: { cooldown_s: 0 } });
    const text = [chunk({ content: " " }), chunk({ content: "Once" })];
    for (const [reason, stop] of Object.entries({
      stop: "end_turn",
      length: "max_tokens",
      content_filter: "refusal",
    })) {
      fleet.local.will(streams(...text, chunk({}, reason), DONE));
      expect(await ask(fleet, true)).toMatchObject({ parts: [" Once"], stop });
    }
    const message = {
      content: "Once",
      tool_calls: [{ id: "a", function: { name: "rm", arguments: '{"path":"/a' } }],
    };
    const ends =
      (finish_reason) =>
      (response, { json }) =>
        json.stream
          ? streams(chunk(message), chunk({}, finish_reason), DONE)(response)
          : sendJson(response, 200, { choices: [{ message, finish_reason }] });
    fleet.local.will(ends("length"));
    expect(await ask(fleet, false)).toMatchObject({ parts: ["Once"], stop: "max_tokens" });
    expect((await ask(fleet, true)).stop).toBe("max_tokens");
    fleet.local.will(ends("tool_calls"));
    for (const stream of [false, true]) await expect(ask(fleet, stream)).rejects.toThrow("could not be read");
  });

  test("is an error of that wire when the provider's is one", async () => {
    const fleet = await testFleet("sqlite", { chain: ["local:m"] });
    const errorOf = () =>
      ask(fleet, false).catch(({ status, error }) => ({ status, ...(error.error ?? error) }));
    fleet.local.will(
      fails(429, { message: "Slow down" }),
      (response) => sendJson(response, 400, [{ error: { message: "Bad tool" } }]),
      (response) => sendJson(response, 422, { detail: [{ msg: "Bad field" }] }),
      fails(400, "The maximum context length is 8 tokens"),
    );
    expect(await errorOf()).toMatchObject({ status: 429, type: "rate_limit_error", message: "Slow down" });
    expect(await errorOf()).toMatchObject({
      status: 400,
      type: "invalid_request_error",
      message: "Bad tool",
    });
    expect(await errorOf()).toMatchObject({ status: 422, message: '{"detail":[{"msg":"Bad field"}]}' });
    expect(JSON.stringify(await errorOf())).toMatch(
      ask === CLIENTS.Messages ? "prompt is too long" : "context_length_exceeded",
    );
  });
});
