import fc from "fast-check";
import { expect, test } from "vitest";
import { isObject } from "@/server/gateway/json";
import { readJsonBody } from "@/server/gateway/json-body";
import { damaged, runs, unlessRefused } from "./fuzz";

// Written as text, since JSON.stringify gives no duplicate key, needless escape or odd space.
const ESCAPES = String.raw`\" \\ \/ \n \u0061 \u00e9 \u00c3\u00a9 \ud83d\ude00 \ud800 \u0000`.split(" ");
const LETTERS = [..."aé語😀,:{}[] \u0085\u00a0\u2028\ufeff", "__proto__", ...ESCAPES];
const space = fc.constantFrom("", "", " ", "\r\n\t");
const string = fc.array(fc.constantFrom(...LETTERS), { maxLength: 4 }).map((all) => `"${all.join("")}"`);
const name = fc.oneof(string, fc.constantFrom('"a"', '"\\u0061"', '"é"', '"\\u00e9"', '"\\u00c3\\u00a9"'));
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    string,
    fc.constantFrom("null", "true", "-0", "1E+2", "12345678901234567890"),
    fc.array(tie("value"), { maxLength: 3 }).map((values) => `[${values}]`),
    tie("object"),
  ),
  object: fc
    .array(fc.tuple(space, name, space, fc.constant(":"), space, tie("value"), space), { maxLength: 5 })
    .map((members) => `{${members.map((parts) => parts.join(""))}}`),
}));

const BAD_UTF8 = [[0xff], [0xc3], [0xc0, 0xa2], [0xed, 0xa0, 0x80]];
const bodies = fc
  .tuple(fc.constantFrom("", " ", "\ufeff"), object)
  .chain((parts) => damaged(parts.join(""), ["", ...'"\\,{}[]\0\u00a0', ...BAD_UTF8]));

function byTheStandard(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

test("a body is refused, read and passed on just as JSON.parse would have it", () => {
  const verdicts = new Set();
  const property = fc.property(bodies, (bytes) => {
    const expected = byTheStandard(bytes);
    const body = unlessRefused(() => readJsonBody(bytes));
    verdicts.add(Boolean(body));
    expect(Boolean(body)).toBe(isObject(expected));
    if (!body) return;
    const passedOn = JSON.parse(`{${[...body.members.values()]}}`);
    for (const read of [body.value, passedOn]) expect(JSON.stringify(read)).toBe(JSON.stringify(expected));
    expect(body.members.size).toBe(Object.keys(expected).length);
  });
  fc.assert(property, runs(2000));
  expect(verdicts.size).toBe(2);
});
