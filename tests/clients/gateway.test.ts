import { describe, expect, test } from "vitest";
import { testFleet } from "@/tests/support/fleet";
import { answers, fails, says, streams } from "@/tests/support/mock-provider";
import { onWire } from "@/tests/support/mock-wires";
import { claudeCode, codex, openCode, pi } from "./clients";
import { workspace } from "./workspace";

const WIRES = ["chat", "messages", "responses"];
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const CLIENTS = [claudeCode, codex, ...WIRES.map(openCode), ...WIRES.map(pi)];

/** Has the client read two files at once, which only a real run of both tool calls can do. Returns the last request. */
async function finishTurn(client, fleet, mock) {
  const space = workspace();
  const notes = { one: "marmalade", two: "porridge" };
  for (const [name, word] of Object.entries(notes)) space.write(`project/${name}.txt`, word);
  const calls = Object.keys(notes).map((name) => ({
    id: `call_${name}`,
    ...client.shellCall(`cat ${name}.txt`),
  }));
  mock.will(says({ reasoning: "Two notes.", text: "Reading them.", calls }), answers("Breakfast is served."));
  const { exitCode, all } = await client.ask(space, fleet, "What do the notes say?");
  expect({ exitCode, all }).toEqual({ exitCode: 0, all: expect.stringContaining("Breakfast is served.") });
  expect(mock.requests).toHaveLength(2);
  for (const word of Object.values(notes)) expect(mock.requests[1].text).toContain(word);
  expect(JSON.stringify(mock.requests)).not.toContain(fleet.key);
  return mock.requests[1];
}

describe.each(CLIENTS.map((client) => [client.name, client]))("%s", { timeout: 180_000 }, (_, client) => {
  const { wire } = client;

  test("finishes a tool-using turn on its own wire, in the free lane", async () => {
    const fleet = await testFleet("sqlite", { wires: [wire], chain: ["free:m"] });
    expect((await finishTurn(client, fleet, fleet.free)).path).toContain(wire);
    const booked = { inputTokens: 12, outputTokens: 5, metering: "reported" };
    expect(await fleet.attempts()).toMatchObject([booked, booked]);
  });

  if (wire !== "chat")
    test("finishes it translated to Chat", async () => {
      const fleet = await testFleet("sqlite");
      const { messages } = (await finishTurn(client, fleet, fleet.local)).json;
      const results = messages.filter(({ role }) => role === "tool").map(({ tool_call_id }) => tool_call_id);
      expect(results.sort()).toEqual(["call_one", "call_two"]);
      expect(await fleet.crossings()).toEqual([]);
    });

  test("fails over once, unaware", async () => {
    const fleet = await testFleet("sqlite", { providers: { paid: { wires: [wire] } } });
    fleet.local.will(fails(503));
    const { all } = await client.ask(workspace(), fleet, "Hello");
    expect(all).toContain("Hello there");
    expect(await fleet.calls()).toMatchObject([{ outcome: "answered", attempts: 2, model: "paid:m" }]);
  });

  test("shows a ceiling refusal, and does not retry", async () => {
    const fleet = await testFleet("sqlite", { ceiling: "free", chain: ["paid:m"] });
    const { all } = await client.ask(workspace(), fleet, "Hello");
    expect(all).toContain("above the cost lane ceiling");
    expect(await fleet.calls()).toMatchObject([{ outcome: "refused" }]);
    expect(fleet.paid.connections).toBe(0);
  });

  test("does not take a stream that was cut for an answer", async () => {
    const fleet = await testFleet("sqlite", { wires: [wire], chain: ["local:m"] });
    const cut = (response, request) =>
      streams(...onWire({ text: "One two three four five" }, request).events.slice(0, 4))(response);
    fleet.local.will(cut, answers("The whole answer."));
    const { all } = await client.ask(workspace(), fleet, "Hello");
    expect(all).toMatch(/The answer is incomplete|The whole answer/);
  });
});

test("Codex applies a free-text patch from a Chat model", { timeout: 180_000 }, async () => {
  const fleet = await testFleet("sqlite", { settings: { aliases: ["gpt-*"] } });
  const space = workspace();
  const input = "*** Begin Patch\n*** Add File: new.txt\n+toast\n*** End Patch\n";
  fleet.local.will(
    says({ calls: [{ id: "call_1", name: "apply_patch", input: { input } }] }),
    says({ calls: [{ id: "call_2", name: "tool_search", input: { query: "get_goal" } }] }),
    says({ calls: [{ id: "call_3", name: "goals__get_goal", input: {} }] }),
    answers(),
  );
  // Codex offers this tool only to models that it knows by name.
  await codex.ask(space, fleet, "Add a file", {
    args: ["--model", "gpt-5.5", "--sandbox", "workspace-write"],
  });
  expect((await space.run("cat", ["new.txt"])).stdout).toBe("toast");
  const results = fleet.local.requests[3].json.messages.filter(({ role }) => role === "tool");
  expect(results.slice(1).map(({ content }) => content)).toEqual([
    "Added to your tools: goals.",
    expect.stringContaining('"goal"'),
  ]);
});

test("every client waits through keep-alives for a slow model", { timeout: 180_000 }, async () => {
  const fleet = await testFleet("sqlite");
  fleet.local.will((...exchange) => setTimeout(() => answers()(...exchange), 45_000));
  // Codex gives up on a silent stream after five minutes. Here it would do so just before the answer.
  const impatient = { args: ["-c", "model_providers.lanekeeper.stream_idle_timeout_ms=26000"] };
  const runs = await Promise.all(
    CLIENTS.map((client) => client.ask(workspace(), fleet, "Hello", client === codex ? impatient : {})),
  );
  for (const { all } of runs) expect(all).toContain("Hello there");
  expect(fleet.local.requests).toHaveLength(CLIENTS.length);
});

test("Codex compacts a long conversation through a Chat model", { timeout: 180_000 }, async () => {
  const fleet = await testFleet("sqlite");
  const usage = { prompt_tokens: 90_000, completion_tokens: 5 };
  fleet.local.will(
    says({ calls: [{ id: "call_1", ...codex.shellCall("true") }], usage }),
    answers("The story so far."),
    answers(),
  );
  const { all } = await codex.ask(workspace(), fleet, "Hello", {
    args: ["-c", "model_auto_compact_token_limit=50000"],
  });
  expect(all).toContain("Hello there");
  expect(fleet.local.requests[2].text).toContain("The story so far.");
});

test("Claude Code shows an image to a Chat model, and compacts when that overflows", {
  timeout: 180_000,
}, async () => {
  const fleet = await testFleet("sqlite", { chain: ["local:m"] });
  const space = workspace();
  space.write("project/dot.png", Buffer.from(PNG, "base64"));
  fleet.local.will(
    says({ calls: [{ id: "call_1", name: "Read", input: { file_path: `${space.project}/dot.png` } }] }),
    says({ calls: [{ id: "call_2", ...claudeCode.shellCall("true") }] }),
    fails(400, { message: "Too much.", code: "context_length_exceeded" }),
    answers("<summary>The story so far.</summary>"),
    answers(),
  );
  const { all } = await claudeCode.ask(space, fleet, "Look", {
    env: { CLAUDE_CODE_MAX_CONTEXT_TOKENS: "131072" },
  });
  expect(all.trim().split("\n").at(-1)).toBe("Hello there");
  expect(all).not.toContain("assumes a context window");
  expect(fleet.local.requests[1].text).toContain('"url":"data:image/png;base64,');
  expect(fleet.local.requests.at(-1).text).toContain("The story so far.");
});
