import { isAscii, isUtf8 } from "node:buffer";
import { Problem } from "@/common/errors";
import { type JsonObject, parseObject } from "./json";
import { splitMembers } from "./split-members";

/** A request body, parsed for reading, with each top-level field's own bytes kept for passing on untouched. */
export interface JsonBody {
  value: JsonObject;
  /**
   * `value` with each byte read as one character: right for looking through its structure and its keywords, and
   * garbled wherever a text is not ASCII. Decoding a long history would cost more than all the rest of its call.
   */
  outline: JsonObject;
  /** `"name": value` by name. Of a name given twice only the last remains, as in `value`. */
  members: Map<string, Buffer>;
  bytes: number;
  /** At any depth. */
  valueCount: number;
  /** What has been worked out from it, by the function that did. */
  derived: Map<unknown, unknown>;
}

const NO_BYTES = Buffer.alloc(0);
const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** A field that is not all ASCII is decoded when it is first read. */
function decodedOnDemand(outline: JsonObject, members: JsonBody["members"]): JsonObject {
  const value: JsonObject = {};
  for (const [name, member] of members) {
    // In the outline, a name that is not ASCII may have been overwritten by the bytes of another.
    let holder = isAscii(member) && Buffer.byteLength(name) === name.length ? outline : undefined;
    const get = () => {
      holder ??= JSON.parse(`{${member}}`) as JsonObject;
      return holder[name];
    };
    Object.defineProperty(value, name, { get, enumerable: true, configurable: true });
  }
  return value;
}

export function readJsonBody(raw: Buffer = NO_BYTES): JsonBody {
  const text = raw.toString("latin1");
  const { members, valueCount } = splitMembers(raw, text);
  const isPlain = isAscii(raw);
  // The provider gets these very bytes, and must not read in them anything that we did not.
  if (!isPlain && !isUtf8(raw)) throw new Problem("invalid", "The request body is not valid UTF-8.");
  const outline = parseObject(text.startsWith(BYTE_ORDER_MARK) ? text.slice(BYTE_ORDER_MARK.length) : text);
  if (!outline) throw new Problem("invalid", "The request body is not a valid JSON object.");
  const value = isPlain ? outline : decodedOnDemand(outline, members);
  return { value, outline, members, bytes: raw.length, valueCount, derived: new Map() };
}

/** The same body with one number in place of some fields. What was worked out from the first holds for it too. */
export function withNumber(
  body: JsonBody,
  replaced: readonly string[],
  name: string,
  number: number,
): JsonBody {
  const descriptors = Object.getOwnPropertyDescriptors(body.value);
  const members = new Map(body.members);
  for (const old of replaced) {
    delete descriptors[old];
    members.delete(old);
  }
  descriptors[name] = { value: number, enumerable: true };
  members.set(name, Buffer.from(`"${name}":${number}`));
  return { ...body, value: Object.defineProperties({}, descriptors), members };
}

/** Empties it in place, since every step of its call still refers to it. */
export function releaseBody(body: JsonBody): void {
  body.value = body.outline = {};
  body.members.clear();
  body.derived.clear();
}
