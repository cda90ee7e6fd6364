import { expect, test } from "vitest";
import { steadyRows } from "./steady-rows";

const rows = (ids, version = 0) => [...ids].map((id) => ({ id, version }));
const steady = (shown, latest) => steadyRows(shown, latest, (row) => row.id);

test("new rows above wait behind a count, and the rows that they pushed off the page stay", () => {
  expect(steady(rows("cde"), rows("abc"))).toEqual({ rows: rows("cde"), waiting: 2 });
  expect(steady(rows("xyz"), rows("abc"))).toEqual({ rows: rows("xyz"), waiting: 3 });
});

test("shown rows keep their order and take fresh values", () => {
  expect(steady(rows("ab"), rows("ba", 1))).toEqual({ rows: rows("ab", 1), waiting: 0 });
});

test("a page loaded below appears at once", () => {
  expect(steady(rows("bc"), rows("abcde"))).toEqual({ rows: rows("bcde"), waiting: 1 });
});

test("a removed row goes, and an empty list fills at once", () => {
  expect(steady(rows("abc"), rows("ac")).rows).toEqual(rows("ac"));
  expect(steady([], rows("ab"))).toEqual({ rows: rows("ab"), waiting: 0 });
});
