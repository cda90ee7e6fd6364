import { createParser } from "eventsource-parser";
import { fields, isObject, type JsonObject, parseObject } from "@/server/gateway/json";
import { chatTexts, messagesTexts, responsesTexts } from "./answer-texts";
import type { SchemaChecker } from "./schema-checker";

interface Declaration {
  /** `{ type, schema }`, wherever the wire keeps it. */
  formatOf(body: JsonObject): JsonObject;
  textsOf(parts: readonly JsonObject[]): string[];
}

const BY_WIRE: Record<string, Declaration | undefined> = {
  chat: {
    formatOf({ response_format }) {
      const { type, json_schema } = fields(response_format);
      return { type, schema: fields(json_schema).schema };
    },
    textsOf: chatTexts,
  },
  messages: {
    formatOf: (body) => fields(fields(body.output_config).format ?? body.output_format),
    textsOf: messagesTexts,
  },
  responses: { formatOf: (body) => fields(fields(body.text).format), textsOf: responsesTexts },
};

/** A request's demand that its answer be JSON, perhaps of one schema. */
export interface Contract {
  schema: JsonObject | undefined;
  textsOf: Declaration["textsOf"];
}

export function contractOf(wire: string, body: JsonObject): Contract | undefined {
  const declaration = BY_WIRE[wire];
  if (!declaration) return undefined;
  const { type, schema } = declaration.formatOf(body);
  if (type !== "json_schema" && type !== "json_object") return undefined;
  return { schema: isObject(schema) ? schema : undefined, textsOf: declaration.textsOf };
}

function eventsOf(stream: string): JsonObject[] {
  const events: JsonObject[] = [];
  createParser({ onEvent: ({ data }) => events.push(fields(parseObject(data))) }).feed(stream);
  return events;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** It reads what the client would get, so a translated answer needs nothing of its own. */
export async function keepsContract(
  { schema, textsOf }: Contract,
  answer: { text: string; isStream: boolean },
  checker: SchemaChecker,
): Promise<boolean> {
  const texts = textsOf(answer.isStream ? eventsOf(answer.text) : [fields(parseObject(answer.text))]);
  if (!texts.every(isJson)) return false;
  return !schema || texts.length === 0 || !(await checker.findsFault(JSON.stringify(schema), texts));
}
