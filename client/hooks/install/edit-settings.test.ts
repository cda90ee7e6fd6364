import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { addHooks, removeHooks } from "./edit-settings";
import { TARGETS } from "./targets";

const { settings } = TARGETS.codex;
const COMMAND = "node /opt/lanekeeper-hook.cjs codex";
const theirs = { hooks: [{ type: "command", command: "say done" }] };

function expectRoundTrip(before) {
  const { text } = addHooks(before, settings, COMMAND);
  const original = parse(before);
  const hooks = { ...original.hooks };
  for (const name of settings.events) hooks[name] = [...(hooks[name] ?? []), settings.entry(COMMAND)];
  const errors = [];
  expect(parse(text, errors, { allowTrailingComma: true })).toEqual({ ...original, hooks });
  expect(errors).toEqual([]);
  expect(addHooks(text, settings, COMMAND)).toEqual({ text, changes: [] });
  expect(removeHooks(text, settings).text).toBe(before);
  return text;
}

test.each([
  "{}",
  '{"model":"opus"}',
  '{ "a": [1,2],   "big": 12345678901234567890 }\n',
  '// Mine\n{\n  "a": 1 // why\n}\n',
  '{\n  "a": 1, // why\n  /* and */\n}',
  "{\n  // nothing yet\n}",
  "{ /* nothing yet */ }",
  '{"a": 1,}',
  '{"a": 1,\n "b": 2}',
  '{\n  "hooks": {\n    "Stop": [\n      // off for now\n    ]\n  }\n}',
  `{"hooks": {"Stop": [1]}, "hooks": {"Stop": [${JSON.stringify(theirs)}]}}`,
])("hooks go into %j and come out again, leaving every byte", (before) => void expectRoundTrip(before));

test("any layout is followed", () => {
  const hooks = fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "Other"), fc.constant([theirs]), {
    minKeys: 1,
  });
  const file = fc.record({ before: fc.jsonValue(), hooks, after: fc.string() }, { requiredKeys: ["after"] });
  const layout = [fc.constantFrom("  ", "    ", "\t"), fc.constantFrom("\n", "\r\n")];
  const property = fc.property(file, ...layout, (value, unit, eol) => {
    const lay = (json) => `${JSON.stringify(json, null, unit)}\n`.replaceAll("\n", eol);
    const text = expectRoundTrip(lay(value));
    expect(text).toBe(lay(JSON.parse(text)));
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

test("removing an entry keeps the line break that ends a comment", () => {
  const own = JSON.stringify(settings.entry(COMMAND));
  expect(removeHooks(`{"hooks": {"Stop": [1, // mine\n${own}]}}`, settings).text).toBe(
    '{"hooks": {"Stop": [1 // mine\n]}}',
  );
});

test("another command replaces the old one, and what a person has added since stays", () => {
  const { text } = addHooks("{}", settings, COMMAND);
  expect(addHooks(text, settings, `${COMMAND} --work`).text).toBe(
    text.replaceAll(COMMAND, `${COMMAND} --work`),
  );

  const { hooks } = JSON.parse(text);
  hooks.Stop[0].hooks.push(...theirs.hooks);
  hooks.PreToolUse.push(theirs, hooks.PreToolUse[0]);
  for (const unit of [0, 2])
    expect(removeHooks(JSON.stringify({ hooks }, null, unit), settings).text).toBe(
      JSON.stringify({ hooks: { PreToolUse: [theirs], Stop: [theirs] } }, null, unit),
    );
});
