import { expect, test } from "vitest";
import { compare, summarize } from "./compare";

test("separates what changed from what did not, nested fields and falsy values included", () => {
  expect(
    compare({
      before: { lane: "free", price: { in: 0 }, local: true, note: null },
      after: { lane: "free", price: { in: 2 }, local: false },
    }),
  ).toEqual({
    changed: [
      { field: "price.in", before: "0", after: "2" },
      { field: "local", before: "true", after: "false" },
    ],
    unchanged: [{ field: "lane", before: "free", after: "free" }],
  });
});

test("a reordered list is a change", () => {
  const { changed } = compare({ before: { models: ["a", "b"] }, after: { models: ["b", "a"] } });
  expect(summarize(changed)).toBe("models: a, b \u200E→ b, a");
});

test("a creation and a removal read differently", () => {
  expect(summarize(compare({ before: null, after: { id: "x", role: "viewer" } }).changed)).toBe(
    "role: viewer",
  );
  expect(summarize(compare({ before: { role: "viewer" }, after: null }).changed)).toBe(
    "role: viewer \u200E→ none",
  );
});
