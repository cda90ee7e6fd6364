import { expect, test } from "vitest";
import { durationS } from "./duration";

test.each([
  ["90s", 90],
  ["2H", 7200],
  ["1h30m", 5400],
  ["1.5 hours", 5400],
  [" 2 days 1 min ", 172_860],
])("%s is %d seconds", (text, seconds) => {
  expect(durationS(text)).toBe(seconds);
});

test("a bare number is ambiguous", () => {
  expect(() => durationS("30")).toThrow("Add a unit: 30s, 30m or 30h.");
});

test.each(["", "soon", "0m", "-2h", "1 dya 2h", "1,5h", "1:30", "2h30"])(
  "%j is refused, never read in part",
  (text) => {
    expect(() => durationS(text)).toThrow("It takes a length of time");
  },
);
