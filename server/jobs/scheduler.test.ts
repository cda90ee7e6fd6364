import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Scheduler } from "./scheduler";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a failing job is tried again, and logged once for each outage", async () => {
  const outcomes = ["fail", "fail", "pass", "fail"];
  const run = async () => {
    if (outcomes.shift() === "fail") throw new Error("down");
  };
  const log = { error: vi.fn() };
  const scheduler = new Scheduler([{ name: "flaky", everyMs: 10, run }], log);
  await vi.advanceTimersByTimeAsync(100);
  await scheduler.stop();
  expect(outcomes).toEqual([]);
  expect(log.error).toHaveBeenCalledTimes(2);
});

test("a slow job never overlaps itself, and stopping waits for it", async () => {
  const steps = [];
  const run = async () => {
    steps.push("start");
    await new Promise((resolve) => setTimeout(resolve, 100));
    steps.push("end");
  };
  const scheduler = new Scheduler([{ name: "slow", everyMs: 10, run }], {});
  await vi.advanceTimersByTimeAsync(50);
  void scheduler.stop().then(() => steps.push("stopped"));
  await vi.advanceTimersByTimeAsync(1000);
  expect(steps).toEqual(["start", "end", "stopped"]);
});
