import { execa } from "execa";
import { expect } from "vitest";
import { hubClient } from "@/tests/support/hub";
import { envelope } from "@/tests/support/mcp";
import { BUILT_CLI, startProcess } from "@/tests/support/server-process";
import { scratchFolder } from "@/tests/support/storage";
import {
  alike,
  bearer,
  filling,
  list,
  nested,
  newKey,
  padded,
  post,
  QUIETLY,
  send,
  text,
  unless,
} from "./trial";

const MOVE = { from_model: "a:m", from_lane: "free", to_model: "b:m", to_lane: "paid" };
const hub = (rig, route, body, key = rig.key) => post(rig, `/hub/v1/${route}`, body, bearer(key));
const finish = async (rig, body) => unless("lease_lost", await hub(rig, "finish", body));
const FINISH = { leaseToken: "lk_lease_lost", outcome: "completed" };
const report = (id, count) => ({ id, lane_crossings: list(count, () => MOVE) });
const tools = (count, name = "tool") => ({
  tools: list(count, (index) => ({ id: `${name}${index}`, calls: 1 })),
});
/** An object with `count` values in all, under a field that no schema takes. */
const values = (count) => ({ extra: list(count - 1, () => 0) });

function mcpCall(key, briefing) {
  const name = "lanekeeper_delegate";
  const headers = {
    ...bearer(key),
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": "tools/call",
    "mcp-name": name,
  };
  const params = { name, arguments: { objective: "Do", ...briefing }, _meta: envelope() };
  return { path: "/mcp", headers, body: { jsonrpc: "2.0", id: 1, method: "tools/call", params } };
}

async function delegate(rig, briefing, key = rig.key) {
  const { path, headers, body } = mcpCall(key, briefing);
  const { result, error } = await (await send(rig, path, body, headers)).body.json();
  return error?.message ?? (result.isError ? result.content[0].text : undefined);
}

/** A project with a key, and so with a queue of its own. */
async function apart({ api, url }, project) {
  await api.projects.set.mutate({ name: project, ceiling: "paid" });
  const { key } = await api.keys.create.mutate({ project });
  const { id } = await api.tasks.add.mutate({ project, title: "Try" });
  const home = scratchFolder();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_DATA_HOME: home,
    LANEKEEPER_URL: url,
    LANEKEEPER_KEY: key,
  };
  return { key, env, home, task: () => api.tasks.get.query({ id }) };
}

export const HUB_TRIALS = {
  "A heartbeat, claim, progress event or request for a run": (n, rig) =>
    alike(
      hub(rig, "heartbeat", padded({}, n)),
      hub(rig, "claim", padded({}, n)),
      hub(rig, "progress", padded({ phase: "execution_started" }, n)),
      hub(rig, "runs", padded({ program: "sh" }, n)),
    ),
  "A finish, with its result": (n, rig) =>
    finish(rig, padded({ ...FINISH, result: list(100_000, () => 0) }, n)),
  "Levels of nesting in a result": (n, rig) => finish(rig, { ...FINISH, result: JSON.parse(nested(n)) }),
  "Values in any other hub request": async (n, rig) =>
    unless("Unrecognized key", await hub(rig, "tool-use", values(n))),
  "The id of a claim or a report, in characters": (n, rig) =>
    alike(hub(rig, "claim", { id: text(n) }), hub(rig, "crossings", report(text(n), 0))),
  "A report of crossings": (n, rig) => hub(rig, "crossings", padded(report("large", 1), n)),
  "Crossings in it": (n, rig) => hub(rig, "crossings", report("many", n)),
  "Crossings that one agent reports, an hour": filling(async (rig) => {
    const key = await newKey(rig);
    const tell = (count) => hub(rig, "crossings", report("again", count), key);
    return { step: (index) => index % 100 === 99 && tell(100), check: (n) => tell(n % 100) };
  }),
  "A report of tool use": (n, rig) => hub(rig, "tool-use", padded({}, n)),
  "Tools in it": (n, rig) => hub(rig, "tool-use", tools(n)),
  "A tool's name, in characters": (n, rig) => hub(rig, "tool-use", tools(1, text(n - 1))),
  "Reported tools that are remembered": async (n, rig) => {
    for (let known = await rig.count("SeenTool"); known < n; known += 1000)
      await hub(rig, "tool-use", tools(Math.min(n - known, 1000), `${known}-`));
    return (await rig.count("SeenTool")) === n ? undefined : QUIETLY;
  },
  "Advice that one agent counts, an hour": async (n, rig) => {
    const advice = [1, n - 1].map((count) => ({ executor: `made-up-${count}`, outcome: "given", count }));
    const outcome = await hub(rig, "tool-use", { advice }, await newKey(rig));
    expect(await rig.count("AdviceRollup", "executor <> ''")).toBe(0);
    return outcome;
  },
  "Progress events of one agent, an hour": filling(async (rig) => {
    const headers = { ...bearer(await newKey(rig)), "x-lanekeeper-agent": "chatty" };
    const event = { path: "/hub/v1/progress", headers, body: { phase: "execution_started" } };
    const kept = async (n) => ((await rig.count("Activity", "agent = 'chatty'")) === n ? undefined : QUIETLY);
    return {
      each: () => event,
      check: async (n) => (await kept(n)) && ((await post(rig, event.path, event.body, headers)) ?? QUIETLY),
    };
  }),
  // Requests that fail count too, and are quicker.
  "Requests for a run by one agent, an hour": filling(async (rig) => {
    const key = await newKey(rig);
    return {
      each: () => ({ path: "/hub/v1/runs", headers: bearer(key), body: {} }),
      step: () => hub(rig, "runs", { program: "sh" }, key),
    };
  }),
  "A run's program name, in characters": (n, rig) => hub(rig, "runs", { program: text(n) }),

  "An MCP request": (n, rig) => {
    const { path, headers, body } = mcpCall(rig.key);
    return post(rig, path, padded(body, n), headers);
  },
  "Values in an MCP request": async (n, rig) =>
    unless('"jsonrpc"', await post(rig, "/mcp", values(n), mcpCall(rig.key).headers)),
  "A text in a briefing, in characters": (n, rig) => delegate(rig, { objective: text(n) }),
  "Calls that a briefing cites": (n, rig) =>
    delegate(rig, { analysis: list(n, () => ({ tool: "ls", arguments: "" })) }),
  "Times that one piece of work is handed on": filling(async (rig) => {
    const { key } = await apart(rig, "relay");
    return { step: async () => delegate(rig, {}, (await hubClient(rig.url, key).claim()).leaseToken) };
  }),
  "One agent's hand-offs under way": filling(async (rig) => {
    const key = await newKey(rig);
    return { each: () => mcpCall(key), step: () => delegate(rig, {}, key) };
  }),
  "Requests for a hand-off by one agent, an hour": filling(async (rig) => {
    const key = await newKey(rig);
    const briefing = { handoffId: "the same" };
    return { each: () => mcpCall(key, briefing), step: () => delegate(rig, briefing, key) };
  }),

  "A worker's result": async (n, rig) => {
    const { env, home, task } = await apart(rig, `worker-${n}`);
    const script = `printf '"%${n - 2}s"' x > "$LANEKEEPER_RESULT_FILE"`;
    const worker = startProcess([...BUILT_CLI, "worker", "--", "sh", "-c", script], {
      env: { ...env, TMPDIR: home },
      cwd: home,
    });
    await expect.poll(async () => (await task()).result, { timeout: 45_000 }).not.toBeNull();
    await worker.stop();
    return (await task()).result.error;
  },
  "A hook's result, in characters": async (n, rig) => {
    const { env, task } = await apart(rig, `hook-${n}`);
    const [node, cli] = BUILT_CLI;
    for (const stop_hook_active of [false, true]) {
      const event = { hook_event_name: "Stop", session_id: "s", cwd: "/", stop_hook_active };
      const input = JSON.stringify({ ...event, last_assistant_message: `TASK completed: ${text(n)}` });
      await execa(node, [cli, "hook", "claude-code", "--work"], { input, env, extendEnv: false });
    }
    const { result } = await task();
    return result === text(n) ? undefined : result === `${text(n - 1)}…` && QUIETLY;
  },
};
