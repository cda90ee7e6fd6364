import { expect, test } from "vitest";
import { continueAfter, FRESH_START } from "./continuation";

test.each([
  ["empty empty empty empty empty work empty", [1, 2, 4, 5, 5, 0, 1]],
  ["error error error error work error", [1, 2, 4, 5, 0, 1]],
  ["empty empty error error empty", [1, 2, 1, 2, 1]],
  ["work held held empty", [0, 5, 5, 1]],
])("after %s, an agent waits %j seconds", (outcomes, delaysS) => {
  let state = FRESH_START;
  const waited = outcomes.split(" ").map((outcome) => (state = continueAfter(state, outcome)).delayMs / 1000);
  expect(waited).toEqual(delaysS);
});
