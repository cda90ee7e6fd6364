import { parse, parseNumberAndBigInt } from "lossless-json";
import { fields, isObject, items } from "@/server/gateway/json";
import type { JsonBody } from "@/server/gateway/json-body";

/** A list in the body with its integers as bigints, for rewriting it without rounding any. Slow: keep it for rare cases. */
export function exactItems(body: JsonBody, name: string): readonly unknown[] {
  const member = parse(`{${body.members.get(name) ?? ""}}`, null, {
    parseNumber: parseNumberAndBigInt,
    onDuplicateKey: ({ newValue }) => newValue,
  });
  return items(fields(member)[name]);
}

/** JSON with bigints as integers. The library's own writer takes any object with an `isLosslessNumber` for a number. */
export function exactJson(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return `[${value.map(exactJson)}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? "null";
  const members = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${members.map(([name, inner]) => `${JSON.stringify(name)}:${exactJson(inner)}`)}}`;
}
