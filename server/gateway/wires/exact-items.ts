import { parse, parseNumberAndBigInt } from "lossless-json";
import { fields, items } from "@/server/gateway/json";
import type { JsonBody } from "@/server/gateway/json-body";

/** A list in the body with its integers as bigints, for rewriting it without rounding any. Slow: keep it for rare cases. */
export function exactItems(body: JsonBody, name: string): readonly unknown[] {
  const member = parse(`{${body.members.get(name) ?? ""}}`, null, {
    parseNumber: parseNumberAndBigInt,
    onDuplicateKey: ({ newValue }) => newValue,
  });
  return items(fields(member)[name]);
}
