import { Problem } from "@/common/errors";
import { parseObject, textOf } from "./json";
import { MAX_BODY_DEPTH, MAX_BODY_FIELDS, MAX_BODY_VALUES } from "./limits";

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\,{}[]');

/** The index of the quote that closes the string opened at `start`. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

function nameAt(bytes: Buffer, text: string, start: number): string {
  const name = bytes.toString("utf8", start + 1, endOfString(text, start));
  return name.includes("\\") ? textOf(parseObject(`{"name":"${name}"}`)?.name) : name;
}

function pastLimit(what: string): Problem {
  return new Problem("too_large", `The request body ${what}, which is past the limit.`);
}

/**
 * Cuts a body at its top-level commas. `text` is `bytes` as Latin-1. It runs before the parser, so that a body past
 * a limit costs little.
 */
export function splitMembers(bytes: Buffer, text: string, maxValues = MAX_BODY_VALUES) {
  const members = new Map<string, Buffer>();
  let [depth, values, count, start] = [0, 0, 0, -1];
  for (let at = 0; at < bytes.length; at++) {
    const char = bytes[at];
    if (char === QUOTE) {
      if (start < 0) start = at;
      at = endOfString(text, at);
    } else if (char === OPEN_OBJECT || char === OPEN_ARRAY) {
      if (++depth > MAX_BODY_DEPTH) throw pastLimit(`nests deeper than ${MAX_BODY_DEPTH} levels`);
      values++;
    } else if (char === COMMA || char === CLOSE_OBJECT || char === CLOSE_ARRAY) {
      if (depth === 1 && start >= 0) {
        if (++count > MAX_BODY_FIELDS) throw pastLimit(`has more than ${MAX_BODY_FIELDS} top-level fields`);
        members.set(nameAt(bytes, text, start), bytes.subarray(start, at));
        start = -1;
      }
      if (char !== COMMA) depth--;
      else if (++values > maxValues) throw pastLimit(`holds more than ${maxValues} values`);
    }
  }
  return { members, valueCount: values };
}

/** For routes with a schema, which describes each wrong item of a list: a long list costs far more than its bytes. */
export function refuseCrowded(bytes: Buffer, maxValues: number): void {
  splitMembers(bytes, bytes.toString("latin1"), maxValues);
}
