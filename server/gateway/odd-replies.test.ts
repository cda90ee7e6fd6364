import { expect, test } from "vitest";
import { CLIENTS, PATHS } from "@/tests/faults/paths";
import { testFleet } from "@/tests/support/fleet";
import { chunk, fails, openStream, sendJson, streams } from "@/tests/support/mock-provider";

const ask = (fleet, client, more) =>
  fleet.post(CLIENTS[client].route, { ...CLIENTS[client].body, model: "main", ...more });
const sends = (status, text) => (response) => response.writeHead(status).end(text);

test("an answer that its provider broke off never ends as a finished one", async () => {
  const fleet = await testFleet("sqlite", { chain: ["local:m"], settings: { cooldown_s: 0 } });
  const endsWith = (reason) => streams(chunk({ content: "Half" }), chunk({}, reason), "data: [DONE]\n\n");
  for (const reason of ["abort", "insufficient_system_resource", "network_error"]) {
    fleet.local.will(endsWith(reason));
    for (const client of Object.keys(CLIENTS)) {
      const text = await (await ask(fleet, client, { stream: true })).text();
      expect(text).toContain('"error":{');
      expect(text).not.toMatch(/\[DONE]|message_stop|response\.completed/);
    }
  }
  fleet.local.will(endsWith("model_length"));
  expect(await (await ask(fleet, "messages", { stream: true })).text()).toContain('"max_tokens"');

  fleet.local.will(streams(chunk({ content: "One" }, "stop"), chunk({}, "stop")));
  expect(await (await ask(fleet, "chat", { stream: true, n: 2 })).text()).toContain("stream_interrupted");
});

test("a malformed request comes back in the provider's words, and crosses nothing, whatever they quote", async () => {
  const fleet = await testFleet("sqlite");
  for (const behaviour of [
    sends(422, "Unknown role wizard"),
    (response) => sendJson(response, 400, [{ error: { message: "Unknown role wizard" } }]),
    fails(400, { message: "[{'msg': 'Unknown role wizard', 'input': 'Mind your context window.'}]" }),
  ]) {
    fleet.local.will(behaviour);
    for (const client of Object.keys(CLIENTS))
      expect((await (await ask(fleet, client)).json()).error.message).toContain("Unknown role wizard");
  }
  expect(fleet.paid.connections).toBe(0);
});

test.each(PATHS)("a $client client gets an error for a $provider provider's absurd one", async (path) => {
  const fleet = await testFleet("sqlite", { chain: ["paid:m"], wires: [path.provider] });
  const deep = `{"error":{"message":${"[".repeat(50_000)}${"]".repeat(50_000)}}}`;
  const unreadable = '{"error":{"code":{"toString":1,"valueOf":1}}}';
  for (const body of [deep, unreadable])
    for (const stream of [false, true])
      for (const status of [200, 400]) {
        fleet.paid.will(sends(status, stream && status === 200 ? `data: ${body}\n\n` : body));
        expect((await ask(fleet, path.client, { stream })).status).toBe(status === 200 ? 502 : 400);
      }
  expect((await fleet.attempts()).map(({ durationMs }) => durationMs)).not.toContain(null);
});

test("an answer too deep to translate fails its own call, and no other", async () => {
  const fleet = await testFleet("sqlite", { chain: ["paid:m"], settings: { cooldown_s: 0 } });
  const deep = `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`;
  const call = { index: 0, id: "call_1", function: { name: "read", arguments: "DEEP" } };
  const event = chunk({ tool_calls: [call] }).replace('"DEEP"', deep);
  fleet.paid.will((response) => openStream(response).write(event));
  for (const client of ["messages", "responses"])
    expect((await ask(fleet, client, { stream: true })).status).toBe(502);
  expect((await fleet.attempts()).map(({ cause }) => cause)).toEqual(["bad_reply", "bad_reply"]);
  await expect.poll(() => fleet.paid.open).toBe(0);
});

test("usage is booked though the client has stopped reading just before the answer's end", async () => {
  const fleet = await testFleet("sqlite", { chain: ["paid:m"] });
  let provider;
  // More than the sockets to the client hold.
  fleet.paid.will((response) =>
    (provider = openStream(response)).write(chunk({ content: "x".repeat(15e6) })),
  );
  const unread = await fleet.chat({ stream: true });
  provider.write(chunk({}, "stop"));
  provider.end(`data: {"choices":[],"usage":{"prompt_tokens":7,"completion_tokens":9}}\n\n`);
  await expect.poll(async () => (await fleet.calls())[0].outcome, { timeout: 10_000 }).toBe("answered");
  expect(await fleet.attempts()).toMatchObject([{ metering: "reported", outputTokens: 9 }]);
  expect(await unread.text()).toMatch(/\[DONE]\n\n$/);
});

test("a failure names the chain, or else just the model", async () => {
  const fleet = await testFleet("sqlite", { chain: ["local:m"] });
  fleet.local.will(fails(404));
  const messageFor = async (model) => (await (await fleet.chat({ model })).json()).error.message;
  const reason = "local:m is not served at its provider's address (404).";
  expect(await messageFor("local:m")).toBe(`The model ${reason}`);
  expect(await messageFor("main")).toBe(`No model in the chain "main" could answer: ${reason}`);
});

test("an object in place of a number or a text is the provider's to judge", async () => {
  const models = { paid: { max_output_tokens: 10 } };
  const fleet = await testFleet("sqlite", { chain: ["paid:m"], wires: ["chat", "messages"], models });
  await fleet.api.budgets.set.mutate({ project: "docs", budget: { limitUsd: "1", per: "day" } });
  const odd = { toString: 1 };
  for (const [client, more] of [
    ["chat", { max_tokens: odd, seed: odd }],
    ["messages", { thinking: { budget_tokens: odd } }],
    ["responses", { tools: [{ type: "function", name: "add", description: odd }] }],
  ])
    expect((await ask(fleet, client, more)).status).toBe(200);
  // Unless a budget's bound depends on it.
  expect(await (await ask(fleet, "chat", { n: odd })).text()).toContain("that is not a number");
});
