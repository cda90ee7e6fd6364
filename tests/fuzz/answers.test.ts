import Anthropic from "@anthropic-ai/sdk";
import { createParser } from "eventsource-parser";
import fc from "fast-check";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { StreamReceiver } from "@/server/gateway/receive-stream";
import { sseEvent } from "@/server/gateway/wires/sse";
import { CLIENTS, PATHS } from "@/tests/faults/paths";
import { onWire } from "@/tests/support/mock-wires";
import { mutated, oddText, runs } from "./fuzz";
import { modelOn, requestOf, wireNamed } from "./wires";

const sdk = (Client, text, stream) => {
  const headers = { "content-type": stream ? "text/event-stream" : "application/json" };
  return new Client({ apiKey: "none", fetch: async () => new Response(text, { headers }) });
};

/** The turn that each official client makes of a body. */
const READERS = {
  async chat(body, ask) {
    const { completions } = sdk(OpenAI, body, ask.stream).chat;
    const reply = await (ask.stream
      ? completions.stream(ask).finalChatCompletion()
      : completions.create(ask));
    const { content, tool_calls = [] } = reply.choices[0].message;
    const calls = tool_calls.map(({ id, function: call }) => [id, call.name, JSON.parse(call.arguments)]);
    return { text: content, calls };
  },
  async messages(body, ask) {
    const { messages } = sdk(Anthropic, body, ask.stream);
    const { content } = await (ask.stream ? messages.stream(ask).finalMessage() : messages.create(ask));
    const calls = content.filter(({ id }) => id).map(({ id, name, input }) => [id, name, input]);
    return { text: content.map(({ text }) => text).join(""), calls };
  },
  async responses(body, ask) {
    const { responses } = sdk(OpenAI, body, ask.stream);
    const { output } = await (ask.stream ? responses.stream(ask).finalResponse() : responses.create(ask));
    const calls = output
      .filter(({ call_id, status }) => call_id && status === "completed")
      .map((call) => [call.call_id, call.name, JSON.parse(call.arguments)]);
    return { text: output.find(({ type }) => type === "message")?.content[0].text, calls };
  },
};

function eventsIn(text) {
  const events = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(text);
  return events;
}

/** Feeds a provider's bytes to the gateway's receiver, in reads of these sizes over and over. */
function receive(reader, bytes, sizes) {
  const options = { isWhole: true, onFirstContent() {} };
  const receiver = new StreamReceiver(reader, { failAfter() {} }, {}, options);
  for (let [at, turn] = [0, 0]; at < bytes.length; ) {
    const outcome = receiver.data(bytes.subarray(at, (at += sizes[turn++ % sizes.length])));
    if (outcome) return outcome;
  }
  return receiver.end();
}

const words = fc.array(oddText, { maxLength: 4 }).map((all) => `Well ${all.join(" ")}`);
const turns = fc.record({
  reasoning: fc.option(words, { nil: undefined }),
  text: words,
  calls: fc
    .array(words, { maxLength: 3 })
    .map((paths) => paths.map((path, index) => ({ id: `c${index}`, name: "read", input: { path } }))),
});
const TURN = {
  reasoning: "Hm",
  text: "Let me",
  calls: ["a", "b"].map((id) => ({ id, name: id, input: { id } })),
};
const readSizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });

test("an event that we write is read back as one event, whatever lines its data has", () => {
  const data = fc.array(fc.constantFrom("\n", "data: ", "event: x", ":", " ", "é"), { minLength: 1 });
  const property = fc.property(data, (pieces) => {
    const text = pieces.join("");
    expect(eventsIn(sseEvent(text, "named"))).toEqual([{ event: "named", data: text }]);
  });
  fc.assert(property, runs(200));
});

describe.each(PATHS)("a $provider answer for a $client client", ({ client, provider }) => {
  const wire = wireNamed(client);
  const askOf = (stream) => ({ model: "main", stream, ...CLIENTS[client].body });
  const written = (turn) =>
    onWire(turn, { path: `/${provider}`, json: { model: "m", stream_options: { include_usage: true } } });

  /** A text is a stream, and anything else a plain reply. */
  function pass(sent, sizes = [65_536]) {
    const request = requestOf(wire, askOf(typeof sent === "string"));
    const exchange = wire.exchangeWith(modelOn(provider), request);
    if (request.stream) return receive(exchange.streamReader(request), Buffer.from(sent), sizes);
    const { body, ...reply } = exchange.readReply(Buffer.from(JSON.stringify(sent)), request);
    return { ...reply, answer: body };
  }

  test("reaches the official client whole, however it is framed and cut into reads", async () => {
    const framing = fc.tuple(
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.constantFrom("", ": wait\n\n", "retry: 1\n"),
    );
    const property = fc.asyncProperty(turns, framing, readSizes, async (turn, [newline, between], sizes) => {
      const { body, events } = written(turn);
      const calls = turn.calls.map(({ id, name, input }) => [id, name, input]);
      for (const sent of [body, events.join(between).replaceAll("\n", newline)]) {
        const { answer, usage } = pass(sent, sizes);
        expect(usage).toMatchObject({ inputTokens: 12, outputTokens: 5 });
        expect(await READERS[client](answer, askOf(sent !== body))).toEqual({ text: turn.text, calls });
      }
    });
    await fc.assert(property, runs(40));
  });

  test("that is malformed fails its attempt or is passed on, with counts that can be booked", async () => {
    const { body, events } = written(TURN);
    const payloads = eventsIn(events.join("")).flatMap(({ data }) =>
      data[0] === "{" ? JSON.parse(data) : [],
    );
    const streams = mutated(payloads).map((all) =>
      all.map((each) => sseEvent(JSON.stringify(each))).join(""),
    );
    const property = fc.asyncProperty(fc.oneof(mutated(body), streams), async (sent) => {
      const { answer, error, usage: { chargedNanos, ...counts } = {} } = pass(sent);
      expect(Boolean(error || answer)).toBe(true);
      for (const count of Object.values(counts)) expect(Number.isInteger(count) && count >= 0).toBe(true);
      // What we have translated is ours to get right.
      if (!error && client !== provider) await READERS[client](answer, askOf(typeof sent === "string"));
    });
    await fc.assert(property, runs(300));
  });
});
