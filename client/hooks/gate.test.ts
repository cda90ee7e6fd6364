import { writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cursorEvent, event, testHooks } from "@/tests/support/hooks";

const prompt = event("UserPromptSubmit", { prompt: "marmalade" });
const tool = event("PreToolUse", { tool_name: "Bash", tool_input: { command: "marmalade" } });
const reason = expect.stringContaining("Looking into a bill");
const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason };

test("a stop hold denies tools and prompts in each harness's format, and to allow nothing is printed", async () => {
  const { hook, hold, api } = await testHooks();
  const cursorDenial = { permission: "deny", user_message: reason, agent_message: reason };
  const cases = [
    ["claude-code", tool, { hookSpecificOutput: denial, continue: false, stopReason: reason }],
    ["claude-code", prompt, { decision: "block", reason }],
    ["codex", tool, { hookSpecificOutput: denial }],
    ["codex", prompt, { decision: "block", reason }],
    ["cursor", cursorEvent("preToolUse"), cursorDenial],
    ["cursor", cursorEvent("beforeSubmitPrompt"), { continue: false, user_message: reason }],
    ["claude-code", cursorEvent("preToolUse"), cursorDenial],
    ["pi", { conversation: "p1", kind: "before_tool" }, { kind: "before_tool", deny: reason, isHeld: true }],
    ["claude-code --work", event("Stop"), { systemMessage: reason }],
    ["claude-code", event("Notification"), undefined],
  ];
  const { id } = await hold({ scope: "agent", agent: "ada", reason: "Looking into a bill" });
  for (const [args, sent, answer] of cases) expect(await hook(args, sent)).toEqual(answer);

  await api.holds.release.mutate({ id });
  await hold({ scope: "fleet", mode: "drain" });
  for (const [args, sent] of cases.slice(0, 7)) expect(await hook(args, sent)).toBeUndefined();
});

test("a conversation shows as an agent that works and then idles, and none of its words are sent", async () => {
  const { hook, api, projectKey, tap, prisma } = await testHooks();
  const send = (sent) => hook("codex", sent, { LANEKEEPER_KEY: projectKey });
  const agent = () => api.agents.get.query({ project: "docs", name: `codex@${hostname()}` });
  for (const sent of [
    prompt,
    prompt,
    tool,
    { ...tool, hook_event_name: "PostToolUse", tool_response: "marmalade" },
  ])
    await send(sent);
  expect(await agent()).toMatchObject({ state: "working" });
  expect(await send(event("Stop", { last_assistant_message: "TASK completed: marmalade" }))).toBeUndefined();
  expect(await agent()).toMatchObject({ state: "idle" });
  const activity = await prisma.activity.findMany({ orderBy: { at: "asc" } });
  expect(activity.map(({ kind }) => kind)).toEqual(["execution_started", "execution_finished"]);
  expect(tap.sent.join()).toContain('"id":"Bash"');
  expect(tap.sent.join()).not.toMatch(/marmalade|claim/);
});

test("while the hub is away the last known state stands, in any conversation of the agent, and the person is told", async () => {
  const { hook, hold, tap, api } = await testHooks();
  const told = { systemMessage: expect.stringMatching(/No Lanekeeper server answers.*not held/) };
  tap.fault = (response) => response.destroy();
  expect(await hook("codex", tool)).toEqual(told);
  expect(await hook("codex", tool)).toBeUndefined();
  expect(await hook("codex", prompt)).toEqual(told);

  tap.fault = undefined;
  const { id } = await hold({ scope: "project", project: "docs", reason: "Looking into a bill" });
  await hook("claude-code", tool);
  for (tap.fault of [() => {}, (response) => response.end("{}"), (response) => response.writeHead(502).end()])
    expect(await hook("codex", { ...prompt, session_id: "s2" })).toEqual({
      decision: "block",
      reason: expect.stringMatching(/Looking into a bill.*stands: held/s),
    });

  tap.fault = undefined;
  await api.holds.release.mutate({ id });
  expect(await hook("codex", tool)).toBeUndefined();
  tap.fault = (response) => response.destroy();
  expect(await hook("codex", prompt)).toEqual(told);
});

test("a hold binds though the state is damaged or cannot be written, and outlasts its key", async () => {
  const { hook, hold, home, stateFile, api, keyId } = await testHooks();
  await hook("codex", prompt);
  await hold({ scope: "fleet", reason: "Looking into a bill" });
  writeFileSync(stateFile(), "{");
  writeFileSync(`${stateFile()}.lock`, String(2 ** 22 + 1));
  expect(await hook("codex", tool)).toEqual({ hookSpecificOutput: denial });
  writeFileSync(join(home, "file"), "");
  const nowhere = { HOME: join(home, "file"), XDG_DATA_HOME: join(home, "file") };
  expect(await hook("codex", tool, nowhere)).toEqual({ hookSpecificOutput: denial });
  await api.keys.revoke.mutate({ id: keyId });
  expect(await hook("codex", tool)).toEqual({ hookSpecificOutput: denial });
});

test("under a run, which leaves its command no other key, holds come by the run's", async () => {
  const { hook, hold, api } = await testHooks();
  const { key } = await api.runs.start.mutate({ project: "docs", program: "codex" });
  const env = { LANEKEEPER_KEY: undefined, OPENAI_API_KEY: key };
  expect(await hook("codex", prompt, env)).toBeUndefined();
  await hold({ scope: "project", project: "docs", reason: "Looking into a bill" });
  expect(await hook("codex", tool, env)).toEqual({ hookSpecificOutput: denial });
});

test("bad input and a missing key are named, and block nothing", async () => {
  const { run, hook } = await testHooks();
  const failure = (cause) => ({ exitCode: 1, stdout: "", stderr: expect.stringContaining(cause) });
  for (const input of ["", "null", '{"prompt": marmalade'])
    expect(await run("codex", input)).toMatchObject(failure("as a JSON object."));
  expect(await run("vim", "{}")).toMatchObject(failure("claude-code, codex"));
  expect(await run("pi", "{}")).toMatchObject(failure("needs a conversation"));
  expect(await run("cursor", `\uFEFF${JSON.stringify(cursorEvent("preToolUse"))}\r\n`)).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
  expect((await run("--help", "")).stdout).toContain("Example:");
  expect(await hook("codex", prompt, { LANEKEEPER_KEY: "" })).toEqual({
    systemMessage: expect.stringContaining("Set LANEKEEPER_KEY"),
  });
  expect(await hook("codex", prompt, { LANEKEEPER_KEY: "", LANEKEEPER_TASK_ID: "t1" })).toBeUndefined();
});
