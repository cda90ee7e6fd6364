import { expect, test } from "vitest";
import { destination } from "./sign-in";

const ORIGIN = "http://localhost:4700";

test("signing in returns to the page that was asked for", () => {
  expect(destination("/audit?action=hold.place", ORIGIN)).toBe(`${ORIGIN}/audit?action=hold.place`);
});

test.each(["//other.example", "/\\other.example", "http://localhost:4701/", "javascript:void 0", "http://"])(
  "signing in never leads on to %s",
  (next) => expect(destination(next, ORIGIN)).toBe(ORIGIN),
);
