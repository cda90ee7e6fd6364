import { isUtf8 } from "node:buffer";
import { Problem } from "@/common/errors";
import { type JsonObject, parseObject } from "./json";
import { MAX_BODY_DEPTH, MAX_BODY_FIELDS, MAX_BODY_VALUES } from "./limits";

/** A request body, parsed for reading, with each top-level field's own bytes kept for passing on untouched. */
export interface JsonBody {
  value: JsonObject;
  /** `"name": value` by name. Of a name given twice only the last remains, as in `value`. */
  members: Map<string, Buffer>;
  bytes: number;
  /** What has been worked out from it, by the function that did. */
  derived: Map<unknown, unknown>;
}

const [QUOTE = 0, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] =
  Buffer.from('"\\,{}[]');
const utf8 = new TextDecoder();

/** The index of the quote that closes the string opened at `start`. */
function endOfString(bytes: Buffer, start: number): number {
  for (let end = bytes.indexOf(QUOTE, start + 1); end >= 0; end = bytes.indexOf(QUOTE, end + 1)) {
    let before = end - 1;
    while (bytes[before] === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return bytes.length;
}

function pastLimit(what: string): Problem {
  return new Problem("too_large", `The request body ${what}, which is past the limit.`);
}

/** Cuts the body at its top-level commas. It runs before the parser, so that a body past a limit costs little. */
function splitMembers(bytes: Buffer): Buffer[] {
  const members: Buffer[] = [];
  let [depth, values, start] = [0, 0, -1];
  for (let at = 0; at < bytes.length; at++) {
    const char = bytes[at];
    if (char === QUOTE) {
      if (start < 0) start = at;
      at = endOfString(bytes, at);
    } else if (char === OPEN_OBJECT || char === OPEN_ARRAY) {
      if (++depth > MAX_BODY_DEPTH) throw pastLimit(`nests deeper than ${MAX_BODY_DEPTH} levels`);
      values++;
    } else if (char === COMMA || char === CLOSE_OBJECT || char === CLOSE_ARRAY) {
      if (depth === 1 && start >= 0) {
        if (members.push(bytes.subarray(start, at)) > MAX_BODY_FIELDS)
          throw pastLimit("has too many top-level fields");
        start = -1;
      }
      if (char !== COMMA) depth--;
      else if (++values > MAX_BODY_VALUES) throw pastLimit("holds more than a million values");
    }
  }
  return members;
}

function nameOf(member: Buffer): string {
  const end = endOfString(member, 0);
  const name = member.toString("utf8", 1, end);
  return name.includes("\\") ? (JSON.parse(`"${name}"`) as string) : name;
}

export function readJsonBody(raw: Buffer = Buffer.alloc(0)): JsonBody {
  const pieces = splitMembers(raw);
  // The provider gets these very bytes, and must not read in them anything that we did not.
  if (!isUtf8(raw)) throw new Problem("invalid", "The request body is not valid UTF-8.");
  const value = parseObject(utf8.decode(raw));
  if (!value) throw new Problem("invalid", "The request body is not a valid JSON object.");
  const members = new Map<string, Buffer>();
  for (const member of pieces) members.set(nameOf(member), member);
  return { value, members, bytes: raw.length, derived: new Map() };
}
