// The loop's timers, on a simulated clock. tests/worker.test.ts runs it against the real hub.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { HubClient } from "./hub-client";
import { HubError } from "./hub-error";
import { work } from "./work";

const FREE = { held: false, holds: [], nudges: [] };
const hold = (mode) => ({ held: true, holds: [{ mode, placedBy: "Owner", reason: "Wait" }], nudges: [] });
const away = () => Promise.reject(new HubError("unreachable", "No server answers."));
const passS = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
const untilStopped = (_, { signal }) => new Promise((resolve) => signal.addEventListener("abort", resolve));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers().restoreAllMocks());

function simulate(handle, { tasks = 1, ...options } = {}) {
  const hub = {
    heartbeat: vi.fn(async () => FREE),
    progress: vi.fn(async () => FREE),
    finish: vi.fn(async () => ({ state: "completed" })),
    claim: vi.fn(async () =>
      tasks-- > 0 ? { outcome: "claimed", task: { id: "t" }, leaseToken: "lease" } : { outcome: "empty" },
    ),
  };
  vi.spyOn(HubClient.prototype, "request").mockImplementation((route, body) => hub[route](body));
  const handler = vi.fn(handle);
  const lines = [];
  const done = Promise.resolve().then(() =>
    work(handler, { key: "key", log: (line) => lines.push(line), ...options }),
  );
  return { ...hub, handler, lines, done, stopCode: () => handler.mock.calls[0][1].signal.reason?.code };
}

test("an empty queue for an hour starts nothing, asks every five seconds, and says so once", async () => {
  const { handler, claim, progress, lines } = simulate(() => {}, { tasks: 0 });
  await passS(3600);
  expect(claim).toHaveBeenCalledTimes(4 + Math.floor((3600 - 7) / 5));
  expect(handler).not.toHaveBeenCalled();
  expect(progress).not.toHaveBeenCalled();
  expect(lines).toEqual(["Waiting for a task."]);
});

test("a held worker claims nothing, and after the release goes through its queue without a pause", async () => {
  const { heartbeat, claim, handler } = simulate(() => {}, { tasks: 16 });
  heartbeat.mockResolvedValue(hold("drain"));
  await passS(3600);
  expect(claim).not.toHaveBeenCalled();
  heartbeat.mockResolvedValue(FREE);
  await passS(5);
  expect(handler).toHaveBeenCalledTimes(16);
});

test("a claim keeps its id until it is answered", async () => {
  const { claim } = simulate(() => {});
  claim.mockImplementationOnce(away);
  await passS(1);
  const [lost, repeated, next] = claim.mock.calls.map(([{ id }]) => id);
  expect(repeated).toBe(lost);
  expect(next).not.toBe(lost);
});

test("a handler outlasts a short outage and a drain, and is stopped before an unrenewed lease runs out", async () => {
  const { heartbeat, finish, stopCode } = simulate(untilStopped);
  await passS(1);
  heartbeat.mockImplementation(away);
  await passS(35);
  heartbeat.mockResolvedValue(hold("drain"));
  await passS(264);
  heartbeat.mockImplementation(() => new Promise(() => {}));
  await passS(44);
  expect(stopCode()).toBeUndefined();
  await passS(1);
  expect(stopCode()).toBe("cannot_renew");
  expect(finish.mock.calls).toMatchObject([[{ outcome: "given_back" }]]);
});

test("a hold that arrives with the first progress event starts nothing", async () => {
  const { progress, handler, finish } = simulate(() => {});
  progress.mockResolvedValue(hold("stop"));
  await passS(1);
  expect(handler).not.toHaveBeenCalled();
  expect(finish.mock.calls).toMatchObject([[{ outcome: "given_back" }]]);
});

test("a result outlasts an hour's outage, and no other task is claimed meanwhile", async () => {
  const hub = simulate(() => {
    for (const route of [hub.heartbeat, hub.progress, hub.finish]) route.mockImplementation(away);
    return { answer: 42 };
  });
  await passS(3600);
  expect(hub.claim).toHaveBeenCalledTimes(1);
  hub.finish.mockClear().mockResolvedValue({ state: "completed" });
  await passS(60);
  expect(hub.finish.mock.calls).toEqual([
    [{ leaseToken: "lease", outcome: "completed", result: { answer: 42 } }],
  ]);
});

test("a handler that ignores its timeout is left behind, and its attempt fails", async () => {
  const { finish } = simulate(() => new Promise(() => {}), { timeoutMs: 60_000 });
  await passS(76);
  expect(finish.mock.calls).toMatchObject([
    [{ outcome: "failed", result: { error: "Timed out after 60 s." } }],
  ]);
});

test("each nudge is delivered once, and activity is reported until a heartbeat has carried it", async () => {
  const nudged = vi.fn();
  const { heartbeat, handler } = simulate((task, context) => {
    context.onNudge(nudged);
    return untilStopped(task, context);
  });
  await passS(1);
  heartbeat.mockClear().mockResolvedValue({ ...FREE, nudges: [{ id: "n1" }] });
  await passS(10);
  handler.mock.calls[0][1].markActive();
  heartbeat.mockImplementationOnce(away);
  await passS(15);
  expect(nudged.mock.calls).toEqual([[{ id: "n1" }]]);
  expect(heartbeat.mock.calls.map(([{ active }]) => active)).toEqual([false, false, true, true, false]);
});
