import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createOutdater } from "./outdate";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A page that shows `router`'s data, from a server that reads at once and takes 50 ms to answer. */
function openPage(router) {
  const client = new QueryClient();
  const server = { value: 0, requests: 0 };
  const observer = new QueryObserver(client, {
    queryKey: [[router, "list"], { type: "query" }],
    queryFn() {
      server.requests++;
      return new Promise((resolve) => setTimeout(resolve, 50, server.value));
    },
  });
  observer.subscribe(() => {});
  return { server, outdate: createOutdater(client), shown: () => observer.getCurrentResult().data };
}

test("a storm of events costs few requests, and its last change is shown", async () => {
  const { server, outdate, shown } = openPage("crossings");
  for (let event = 1; event <= 1000; event++) {
    server.value = event;
    outdate(["crossings"]);
    await vi.advanceTimersByTimeAsync(3);
  }
  await vi.advanceTimersByTimeAsync(1000);
  expect(shown()).toBe(1000);
  expect(server.requests).toBeLessThan(15);
});

test("a change during a page's first load is not lost", async () => {
  const { server, outdate, shown } = openPage("crossings");
  await vi.advanceTimersByTimeAsync(10);
  server.value = 1;
  outdate(["crossings"]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(shown()).toBe(1);
});

test("the audit log is refreshed by policy, not by traffic", async () => {
  const { server, outdate } = openPage("audit");
  await vi.advanceTimersByTimeAsync(100);
  outdate(["calls"]);
  expect(server.requests).toBe(1);
  outdate(["holds"]);
  expect(server.requests).toBe(2);
});
