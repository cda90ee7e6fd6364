import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GroupCommit } from "./group-commit";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => vi.useRealTimers());

const turn = () => new Promise(setImmediate).then(() => new Promise(setImmediate));

function recorded() {
  const written = [];
  const write = vi.fn(async (batch) => void written.push([...batch]));
  const onError = vi.fn();
  const commits = new GroupCommit({ lingerMs: 100, empty: () => [], write, onError });
  const save = (item) => {
    commits.open().push(item);
    return commits.now();
  };
  return { commits, written, write, onError, save };
}

test("callers that arrive together share a commit, and one that arrives during it waits for the next", async () => {
  const { write, save } = recorded();
  let land;
  write.mockImplementationOnce(() => new Promise((resolve) => (land = resolve)));
  const settled = [];
  const first = Promise.all([save("a"), save("b")]).then(() => settled.push("first"));
  await turn();
  const second = save("c").then(() => settled.push("second"));
  await turn();
  expect([write.mock.calls, settled]).toEqual([[[["a", "b"]]], []]);
  land();
  await Promise.all([first, second]);
  expect(write.mock.calls).toEqual([[["a", "b"]], [["c"]]]);
});

test("what nobody waits for is written once it has lingered, or at the close", async () => {
  const { commits, written } = recorded();
  commits.open().push("a");
  vi.advanceTimersByTime(99);
  await turn();
  expect(written).toEqual([]);
  vi.advanceTimersByTime(1);
  await turn();
  expect(written).toEqual([["a"]]);
  commits.open().push("b");
  await commits.close();
  expect([written, vi.getTimerCount()]).toEqual([[["a"], ["b"]], 0]);
});

test("a batch that fails rejects its callers, and is written unasked, before any later one", async () => {
  const { commits, written, write, onError, save } = recorded();
  write.mockRejectedValueOnce(new Error("disk full")).mockRejectedValueOnce(new Error("still full"));
  await expect(save("a")).rejects.toThrow("disk full");
  await expect(save("b")).rejects.toThrow("still full");
  expect([commits.isFailing, written]).toEqual([true, []]);
  vi.advanceTimersByTime(1000);
  await turn();
  expect([commits.isFailing, written]).toEqual([false, [["a"], ["b"]]]);
  expect(onError).toHaveBeenCalledTimes(2);
});

test.for([
  ["fails, though the next try succeeds", ["rejected", "fulfilled"]],
  ["succeeds, though the next batch fails", ["fulfilled", "rejected"]],
])("a caller that arrives during a retry hears that its own batch %s", async ([, [own, later]]) => {
  const { commits, write, save } = recorded();
  write.mockRejectedValueOnce(new Error("lost"));
  await expect(save("a")).rejects.toThrow("lost");
  let endRetry;
  write.mockImplementationOnce(() => new Promise((resolve) => (endRetry = resolve)));
  commits.now().catch(() => {});
  await turn();
  const saved = save("b");
  write.mockImplementationOnce(async () => {
    commits.open().push("c");
    if (own === "rejected") throw new Error("lost again");
  });
  if (later === "rejected") write.mockRejectedValueOnce(new Error("lost again"));
  endRetry();
  expect(await Promise.allSettled([saved])).toMatchObject([{ status: own }]);
  expect(await Promise.allSettled([commits.now()])).toMatchObject([{ status: later }]);
});
