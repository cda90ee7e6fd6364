import { Problem } from "@/common/errors";
import { type JsonObject, parseObject } from "./json";
import { MAX_BODY_DEPTH, MAX_BODY_FIELDS, MAX_BODY_VALUES } from "./limits";

/** A request body, parsed for reading, with each top-level field's own text kept for passing on untouched. */
export interface JsonBody {
  value: JsonObject;
  /** `"name": value` by name. Of a name given twice only the last remains, as in `value`. */
  members: Map<string, string>;
  bytes: number;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\,{}[]');
const utf8 = new TextDecoder();

/** The index of the quote that closes the string opened at `start`. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

function pastLimit(what: string): Problem {
  return new Problem("too_large", `The request body ${what}, which is past the limit.`);
}

/** Cuts the text at its top-level commas. It runs before the parser, so that a body past a limit costs little. */
function splitMembers(text: string): string[] {
  const members: string[] = [];
  let [depth, values, start] = [0, 0, -1];
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE) {
      if (start < 0) start = at;
      at = endOfString(text, at);
    } else if (char === OPEN_OBJECT || char === OPEN_ARRAY) {
      if (++depth > MAX_BODY_DEPTH) throw pastLimit(`nests deeper than ${MAX_BODY_DEPTH} levels`);
      values++;
    } else if (char === COMMA || char === CLOSE_OBJECT || char === CLOSE_ARRAY) {
      if (depth === 1 && start >= 0) {
        if (members.push(text.slice(start, at)) > MAX_BODY_FIELDS)
          throw pastLimit("has too many top-level fields");
        start = -1;
      }
      if (char !== COMMA) depth--;
      else if (++values > MAX_BODY_VALUES) throw pastLimit("holds more than a million values");
    }
  }
  return members;
}

function nameOf(member: string): string {
  const end = endOfString(member, 0);
  const name = member.slice(1, end);
  return name.includes("\\") ? (JSON.parse(member.slice(0, end + 1)) as string) : name;
}

export function readJsonBody(raw: Buffer | undefined): JsonBody {
  const text = utf8.decode(raw);
  const texts = splitMembers(text);
  const value = parseObject(text);
  if (!value) throw new Problem("invalid", "The request body is not a valid JSON object.");
  const members = new Map<string, string>();
  for (const member of texts) members.set(nameOf(member), member);
  return { value, members, bytes: raw?.length ?? 0 };
}
