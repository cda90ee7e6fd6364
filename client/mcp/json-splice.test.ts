import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonSplice } from "./json-splice";

test("any JSON, however it is laid out, gains the additions and nothing else", () => {
  const property = fc.property(fc.jsonValue(), fc.string(), fc.nat(2), (value, text, indent) => {
    const before = JSON.stringify(
      { [`${text}!`]: value, result: { content: [value, text], value } },
      null,
      indent,
    );
    const splice = new JsonSplice(before);
    splice.addMembers(["result", "_meta"], { hint: text });
    splice.addItems(["result", "content"], ["advice"]);
    const expected = JSON.parse(before);
    expected.result._meta = { hint: text };
    expected.result.content.push("advice");
    expect(JSON.parse(splice.toString())).toEqual(expected);
    expect(JSON.parse(splice.source(["result", "value"]))).toEqual(expected.result.value);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['{"_meta":{"hint":1.0}}', '{"_meta":null}', '{"_meta":[]}'])("%s is left as it is", (text) => {
  const splice = new JsonSplice(text);
  splice.addMembers(["_meta"], { hint: 2 });
  expect(splice.toString()).toBe(text);
});
