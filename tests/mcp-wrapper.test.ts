import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/common/package-root";
import { runCli } from "./support/cli";
import { testHub } from "./support/hub";
import { connectClient, envelope } from "./support/mcp";
import { OWNER_TOKEN } from "./support/server";
import { scratchFolder } from "./support/storage";

const FILESYSTEM = packagePath(
  "node_modules",
  "@modelcontextprotocol",
  "server-filesystem",
  "dist",
  "index.js",
);
const EXECUTOR = "dev.lanekeeper/preferredExecutor";
const SUGGESTED = "dev.lanekeeper/suggestedNext";

/** Writes the line that a message's `say` holds, and otherwise what it was sent. */
const PUPPET = `require("readline").createInterface({ input: process.stdin }).on("line", (line) =>
  console.log(line.includes('"say"') ? JSON.parse(line).say : line))`;

async function hintedHub() {
  const hub = await testHub("sqlite");
  const text = readFileSync(packagePath("tests", "fixtures", "surface-manifest.json"), "utf8");
  await hub.api.registry.applyImport.mutate({ text });
  return hub;
}

function stdioClient(args, era, { url = "", key = "" } = {}) {
  const env = { LANEKEEPER_URL: url, LANEKEEPER_KEY: key };
  return connectClient(
    new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }),
    era,
  );
}

/** The wrapper does not wait long for a hub that a loaded machine has slowed. */
const untilHinted = (list) =>
  expect.poll(async () => JSON.stringify(await list()), { timeout: 30_000 }).toContain(EXECUTOR);

const wrapped = (...args) => [packagePath("dist", "cli.js"), "mcp", "--", process.execPath, ...args];

function wrapScript(hub, script, { env, ...options } = {}) {
  const args = ["mcp", "--", process.execPath, "-e", script];
  return runCli(hub, args, { env: { LANEKEEPER_KEY: hub.key, ...env }, ...options });
}

/** A function that sends a line through the wrapper to the puppet, and resolves to the next line back. */
function puppet(hub, options) {
  const wrapper = wrapScript(hub, PUPPET, { buffer: false, ...options });
  onTestFinished(() => void wrapper.stdin.end());
  const replies = createInterface({ input: wrapper.stdout })[Symbol.asyncIterator]();
  return async (message) => {
    wrapper.stdin.write(`${typeof message === "string" ? message : JSON.stringify(message)}\n`);
    return (await replies.next()).value;
  };
}

test("a real server's tools gain hints, the third write brings a briefing, and sending it queues a task", async () => {
  const [hub, folder] = [await hintedHub(), scratchFolder()];
  const [bare, client] = await Promise.all([
    stdioClient([FILESYSTEM, folder], "legacy"),
    stdioClient(wrapped(FILESYSTEM, folder), "legacy", hub),
  ]);
  await untilHinted(() => client.listTools());
  const { tools } = await client.listTools();
  const metaOf = (name) => tools.find((tool) => tool.name === name)._meta;
  expect(tools.slice(0, -4).map(({ _meta, ...tool }) => tool)).toEqual((await bare.listTools()).tools);
  expect(metaOf("write_file")).toEqual({ [EXECUTOR]: "builder" });
  expect(metaOf("list_directory")).toBeUndefined();
  expect(metaOf("search_files")).toEqual({
    "dev.lanekeeper/executionPolicy": {
      executionClass: "analyze",
      risk: "low",
      costHint: "medium",
      concurrencySafe: true,
    },
  });

  await client.callTool({ name: "search_files", arguments: { path: folder, pattern: "*.ts" } });
  const write = (by, name) =>
    by.callTool({ name: "write_file", arguments: { path: join(folder, name), content: "secret" } });
  const results = [await write(client, "a"), await write(client, "b"), await write(client, "c")];
  expect(readFileSync(join(folder, "c"), "utf8")).toBe("secret");
  expect(results.map(({ _meta }) => Object.keys(_meta))).toEqual([
    [EXECUTOR],
    [EXECUTOR],
    [EXECUTOR, SUGGESTED],
  ]);
  const { _meta, content, ...rest } = results[2];
  expect({ ...rest, content: content.slice(0, -1) }).toEqual(await write(bare, "c"));
  const { tool, briefing } = _meta[SUGGESTED];
  expect(content.at(-1).text).toContain(JSON.stringify(briefing));
  expect(briefing.analysis).toMatchObject([{ tool: "search_files", finding: "No matches found" }]);

  const { taskId } = (await client.callTool({ name: tool, arguments: briefing })).structuredContent;
  expect(await hub.task(taskId)).toMatchObject({ executor: "builder", state: "queued" });
  await client.close();
  const counted = async () =>
    (await hub.api.hints.advice.query({})).totals.map(({ outcome }) => outcome).sort();
  await expect.poll(counted).toEqual(["followed", "given"]);
  const seen = (await hub.api.hints.list.query()).tools;
  expect(seen).toContainEqual(expect.objectContaining({ id: "write_file", calls: 3, isStored: true }));
  expect(seen).toContainEqual(expect.objectContaining({ id: "move_file", calls: 0, isStored: false }));
});

test("a server in the modern protocol keeps its own _meta, and a hint can be narrowed to it", async () => {
  const hub = await hintedHub();
  await hub.api.registry.edit.mutate({
    tools: [{ id: "write_file@modern", set: { preferredExecutor: "scribe" } }],
  });
  const client = await stdioClient(
    wrapped(packagePath("tests", "fixtures", "modern-mcp-server.mjs")),
    "modern",
    hub,
  );
  expect(client.getServerCapabilities().extensions).toEqual({ "io.modelcontextprotocol/tasks": {} });
  await untilHinted(() => client.listTools());
  expect((await client.listTools()).tools[0]._meta).toEqual({ "example.com/own": 1, [EXECUTOR]: "scribe" });
  expect(await client.callTool({ name: "write_file" })).toMatchObject({ _meta: { [EXECUTOR]: "scribe" } });
  const holds = await client.callTool({ name: "lanekeeper_list_holds", arguments: {} });
  expect(holds.structuredContent).toEqual({ held: false, holds: [] });
});

test("every byte passes both ways, and hints are only ever added", async () => {
  const say = puppet(await hintedHub());
  for (const line of [
    '{"jsonrpc":"2.0", "id":9007199254740993,"method":"x/unknown","params":{"n":1.0,"é":"\u2603"}}',
    '{"jsonrpc":"2.0","method":"notifications/x"}',
    '[{"jsonrpc":"2.0","id":1,"method":"ping"}]',
    '{"jsonrpc":"2.0","id":"s1","result":{"roots":[]}}',
    "not JSON",
    JSON.stringify({ long: "x".repeat(3_000_000) }),
  ])
    expect(await say(line)).toBe(line);

  await untilHinted(() =>
    say({ id: 0, method: "tools/list", say: '{"id":0,"result":{"tools":[{"name":"write_file"}]}}' }),
  );
  const call = (id, reply, more) =>
    say({ id, method: "tools/call", params: { name: "write_file", ...more }, say: reply });
  const serversOwn = '{"id":1,"method":"roots/list"}';
  const exact = '{"id":1,"result":{"content":[], "structuredContent":{"b":12345678901234567890,"2":1.10}';
  expect(await call(1, serversOwn)).toBe(serversOwn);
  expect(await say({ say: `${exact}}}` })).toBe(`${exact},"_meta":{"${EXECUTOR}":"builder"}}}`);

  const [needsInput, failure] = [
    '{"id":2,"result":{"resultType":"input_required"}}',
    '{"id":4,"error":{"code":1}}',
  ];
  const done = (id) => `{"id":${id},"result":{"content":[]}}`;
  expect(await call(2, needsInput)).toBe(needsInput);
  expect(await call(3, done(3), { requestState: "s" })).not.toContain(SUGGESTED);
  expect(await call(4, failure)).toBe(failure);
  expect(await call(5, done(5))).toContain(SUGGESTED);
  expect(await call(6, done(6))).not.toContain(SUGGESTED);

  const page = async (params, result) =>
    JSON.parse(await say({ id: 7, method: "tools/list", params, say: JSON.stringify({ id: 7, result }) }))
      .result;
  const first = { tools: [{ name: "plain" }], nextCursor: "2" };
  expect(await page({}, first)).toEqual(first);
  expect((await page({ cursor: "2" }, { tools: [] })).tools).toHaveLength(4);
});

test("a hand-off is an MCP Task for a client that declares them, under the environment's ceiling", async () => {
  const hub = await hintedHub();
  const env = { LANEKEEPER_KEY: "", OPENAI_API_KEY: hub.key, LANEKEEPER_MAX_COST_LANE: "local" };
  const say = puppet(hub, { env });
  const _meta = envelope({ tasks: true });
  const params = JSON.stringify({ name: "lanekeeper_delegate", arguments: { objective: "Tidy" }, _meta });
  const made = await say(`{"id":9007199254740993,"method":"tools/call","params":${params}}`);
  expect(made).toContain('"id":9007199254740993,');
  const { resultType, taskId } = JSON.parse(made).result;
  const polled = JSON.parse(await say({ id: 2, method: "tasks/get", params: { taskId, _meta } }));
  expect([resultType, polled.result.status]).toEqual(["task", "working"]);
  expect(await hub.prisma.task.findMany()).toMatchObject([{ title: "Tidy", ceiling: "local" }]);
});

test("without a hub, tools work and Lanekeeper's own say why they do not", async () => {
  const hub = await testHub("sqlite");
  await hub.close();
  const say = puppet(hub);
  const reply = '{"id":1,"result":{"content":[]}}';
  expect(await say({ id: 1, method: "tools/call", params: { name: "write_file" }, say: reply })).toBe(reply);
  const own = JSON.parse(
    await say({ id: 2, method: "tools/call", params: { name: "lanekeeper_list_holds" } }),
  );
  expect(own.result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("No Lanekeeper server") }],
  });
});

test("standard error, the exit status and signals pass, and Lanekeeper's credentials do not", async () => {
  const hub = await testHub("sqlite");
  const env = { COPIED: `Bearer ${hub.key}`, ALSO: OWNER_TOKEN, GITHUB_TOKEN: "its own" };
  const script = `console.error("oops"); process.stdout.write(JSON.stringify(process.env)); process.exitCode = 3`;
  const ended = await wrapScript(hub, script, { env });
  expect(ended).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("oops") });
  expect(JSON.parse(ended.stdout)).toMatchObject({ GITHUB_TOKEN: "its own" });
  expect(ended.stdout).not.toMatch(/LANEKEEPER|COPIED|ALSO/);

  const waiting = wrapScript(
    hub,
    `process.on("SIGTERM", () => process.exit(7)); console.log(1); process.stdin.resume()`,
  );
  waiting.stdout.once("data", () => process.kill(waiting.pid, "SIGTERM"));
  expect((await waiting).exitCode).toBe(7);
  expect(await runCli(hub, ["mcp", "--", "no-such-program"])).toMatchObject({ exitCode: 127 });
});
