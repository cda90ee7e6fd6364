// Under a project key the gateway does not know a client by its hooks' name, so only the hooks can enforce its hold.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { freePort } from "@/scripts/free-port.mjs";
import { runCli } from "@/tests/support/cli";
import { testHub } from "@/tests/support/hub";
import { answers, says } from "@/tests/support/mock-provider";
import { claudeCode, codex, openCode, pi } from "./clients";
import { workspace } from "./workspace";

const REASON = "Looking into a bill";
const SLOW = { timeout: 120_000, interval: 200 };

/** `modelCalls` is how often a held client calls a model that never stops asking for a tool. */
const HARNESSES = {
  "claude-code": { client: claudeCode, modelCalls: 2 },
  codex: {
    client: codex,
    args: ({ project }) => [
      ...["--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"],
      ...["-c", `projects={"${project}"={trust_level="trusted"}}`],
    ],
    modelCalls: 6,
  },
  opencode: { client: openCode("chat"), modelCalls: 3 },
  pi: { client: pi("chat"), args: () => ["--approve"], modelCalls: 2 },
};

async function withHooks(harness, ...options) {
  const hub = await testHub("sqlite");
  const space = workspace();
  const where = { cwd: space.project, env: { HOME: space.home }, reject: true };
  await runCli(hub, ["hooks", "install", harness, "--name", "grace", ...options], where);
  const { client, args } = HARNESSES[harness];
  const key = hub.projectKey;
  // OpenCode fetches its plugin package at each start, and would wait a minute for the network.
  const env = { LANEKEEPER_URL: hub.url, LANEKEEPER_KEY: key, npm_config_offline: "true" };
  let count = 0;
  return {
    ...hub,
    space,
    env,
    model: hub.local,
    ask: (prompt, more = []) =>
      client.ask(space, { url: hub.url, key }, prompt, { args: [...(args?.(space) ?? []), ...more], env }),
    touches: (name) => says({ calls: [{ id: `call_${count++}`, ...client.shellCall(`touch ${name}`) }] }),
  };
}

/** `opencode run` ends with its first turn. Its server, which is also behind its terminal interface, goes on. */
async function attachToOpenCode({ space, env }) {
  const port = await freePort();
  const server = space.run("opencode", ["serve", "--port", String(port)], env);
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  const url = `http://127.0.0.1:${port}`;
  await expect
    .poll(async () => (await fetch(`${url}/global/health`, { signal: AbortSignal.timeout(5000) })).ok, SLOW)
    .toBe(true);
  return ["--attach", url];
}

describe.each(Object.keys(HARNESSES))("%s with hooks", { timeout: 300_000 }, (harness) => {
  test("obeys a hold at its next tool call, and at its next prompt", async () => {
    const { model, ask, touches, space, hold } = await withHooks(harness);
    const holdsFirst = async (...exchange) => {
      await hold({ scope: "agent", agent: "grace", reason: REASON });
      touches("after")(...exchange);
    };
    model.will(touches("before"), holdsFirst, ...["x", "y", "z"].map(touches), answers());
    const first = await ask("Make some files");
    const made = ["before", "after", "x", "y", "z"].filter((name) => existsSync(join(space.project, name)));
    const second = await ask("Go on");
    expect(made).toEqual(["before"]);
    expect(first.all + second.all).toContain(REASON);
    expect(model.requests).toHaveLength(HARNESSES[harness].modelCalls);
    expect(model.requests.at(-1).text).not.toContain("Go on");
  });

  test("takes tasks at the end of its turn, is advised on a streak, and then rests", async () => {
    const setup = await withHooks(harness, "--user", "--work");
    const { model, ask, touches, addTask, prisma } = setup;
    await addTask({ input: "Toast it", priority: 1 });
    await addTask({ input: "Butter it" });
    const verdicts = [answers("TASK completed: toast"), answers("TASK waiting: for butter")];
    model.will(answers(), ...["a", "a", "a"].map(touches), ...verdicts);
    await ask("Hello", harness === "opencode" ? await attachToOpenCode(setup) : []);
    await expect
      .poll(() => prisma.lease.findMany({ orderBy: { claimedAt: "asc" } }), SLOW)
      .toMatchObject([
        { ending: "completed", result: '"toast"' },
        { ending: "waiting", result: '"for butter"' },
      ]);
    expect(model.requests).toHaveLength(6);
    expect(model.requests[1].text).toContain("Toast it");
    expect(model.requests[4].text).toContain("Lanekeeper advice");
  });
});

test("Claude Code works on every task that it claims, up to its cap", { timeout: 300_000 }, async () => {
  const { model, ask, addTask, prisma } = await withHooks("claude-code", "--work");
  for (let count = 0; count < 10; count++) await addTask();
  await ask("Hello");
  expect(model.requests).toHaveLength(1 + 8);
  expect(await prisma.lease.findMany()).toMatchObject(Array(8).fill({ ending: "completed" }));
});

test("a single turn of OpenCode claims nothing", { timeout: 300_000 }, async () => {
  const { ask, addTask, prisma } = await withHooks("opencode", "--work");
  await addTask();
  await ask("Hello");
  await expect.poll(() => prisma.activity.count({ where: { kind: "execution_finished" } })).toBe(1);
  expect(await prisma.agent.findFirst({ where: { name: "grace" } })).toMatchObject({ lastClaimAt: null });
});
