export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const NOTHING: JsonObject = Object.freeze({});

/** For reading into others' JSON without checking each step: anything that is not an object has no fields. */
export function fields(value: unknown): JsonObject {
  return isObject(value) ? value : NOTHING;
}

/** Likewise: anything that is not an array has no items. */
export function items(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Likewise: anything that is not a string has no text. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** A number, or one written as text. `Number` itself throws on an object that has a `toString` field. */
export function numberOf(value: unknown): number {
  return typeof value === "object" ? Number.NaN : Number(value);
}

/** Undefined unless the text is a JSON object. The parser's own message is dropped, since it quotes the text. */
export function parseObject(text: string): JsonObject | undefined {
  // A missing body is common, and the parser's error is slow.
  if (!text) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
