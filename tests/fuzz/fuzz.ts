import fc from "fast-check";
import { Problem } from "@/common/errors";

/** `FUZZ_SEED` and `FUZZ_TIMES` make a longer search. */
export function runs(count) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count * Number(process.env.FUZZ_TIMES ?? 1) };
}

/** Names that an object inherits, or that a library gives a meaning to. */
const ODD_NAMES = ["__proto__", "constructor", "toString", "toJSON", "length", "isLosslessNumber"];

export const oddText = fc.oneof(
  fc.constantFrom(
    "",
    " ",
    "\0",
    "\ud800",
    "a\r\nb",
    "\u2028",
    '"\\',
    "%_'",
    "é語😀",
    "*",
    "-1",
    ...ODD_NAMES,
  ),
  fc.string({ unit: "binary", maxLength: 8 }),
);

export const oddValue = fc.oneof(
  fc.constantFrom(null, true, false, 0, -1, 1.5, 2 ** 31, 1e21, 1e308),
  oddText,
  fc.dictionary(fc.constantFrom(...ODD_NAMES), fc.constantFrom(true, "x", null), { maxKeys: 3 }),
  fc.jsonValue({ maxDepth: 2 }),
);

/** Every `[holder, key]` in a JSON value. */
function places(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]);
}

const copyOf = (value) => JSON.parse(JSON.stringify(value));
const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
const anywhere = fc.noBias(fc.nat());

/** A good sample with a few values replaced, moved, renamed or removed, so that a reader gets deep before it meets one. */
export function mutated(sample) {
  const edit = fc.record({
    how: fc.constantFrom("replace", "replace", "move", "rename", "remove"),
    at: anywhere,
    from: anywhere,
    value: oddValue,
    name: oddText,
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = copyOf(sample);
    for (const { how, at, from, value, name } of edits) {
      const all = places(copy);
      if (all.length === 0) break;
      const [[holder, key], [source, sourceKey]] = [all[at % all.length], all[from % all.length]];
      if (how === "replace") put(holder, key, copyOf(value));
      else if (how === "move") put(holder, key, copyOf(source[sourceKey]));
      else if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else {
        if (how === "rename") put(holder, name, holder[key]);
        delete holder[key];
      }
    }
    return copy;
  });
}

/** The sample once for each of its values, with one in its place that throws when it is made a text or a number. */
export function spoiledEverywhere(sample) {
  return places(sample).map((_, index) => {
    const copy = copyOf(sample);
    put(...places(copy)[index], { toString: true });
    return copy;
  });
}

/** Bytes with a few of `pieces` written in or over them. */
export function damaged(bytes, pieces) {
  const edit = fc.tuple(anywhere, fc.nat(3), fc.constantFrom(...pieces));
  return fc.array(edit, { maxLength: 2 }).map((edits) =>
    edits.reduce((old, [place, length, piece]) => {
      const at = place % (old.length + 1);
      return Buffer.concat([old.subarray(0, at), Buffer.from(piece), old.subarray(at + length)]);
    }, Buffer.from(bytes)),
  );
}

/** What `read` returns, or undefined if it refuses with a `Problem`. Any other error would be a 500. */
export function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}
