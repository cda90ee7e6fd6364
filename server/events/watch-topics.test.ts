import { getEventListeners } from "node:events";
import { expect, test, vi } from "vitest";
import { watchTopics } from "./watch-topics";

test("a watcher that has left is held by neither the log nor its signal", async () => {
  const unsubscribe = vi.fn();
  const leaving = new AbortController();
  const watcher = watchTopics({ subscribe: () => unsubscribe }, leaving.signal);
  await watcher.next();
  const waiting = watcher.next();
  leaving.abort();
  expect((await waiting).done).toBe(true);
  expect(unsubscribe).toHaveBeenCalledOnce();
  expect(getEventListeners(leaving.signal, "abort")).toEqual([]);
});
