import { createParser } from "eventsource-parser";
import { fields, isObject, items, type JsonObject, parseObject } from "@/server/gateway/json";
import { isCutByLength } from "@/server/gateway/wires/chat/reply";
import { chatTexts, messagesTexts, responsesTexts } from "./answer-texts";
import type { SchemaChecker } from "./schema-checker";

interface Declaration {
  /** `{ type, schema }`, wherever the wire keeps it. */
  formatOf(body: JsonObject): JsonObject;
  textsOf(parts: readonly JsonObject[]): string[];
  /** Whether this reply or event says that the output cap stopped the model. */
  reachesCap(part: JsonObject): boolean;
}

const BY_WIRE: Record<string, Declaration | undefined> = {
  chat: {
    formatOf({ response_format }) {
      const { type, json_schema } = fields(response_format);
      return { type, schema: fields(json_schema).schema };
    },
    textsOf: chatTexts,
    reachesCap: ({ choices }) => items(choices).some((choice) => isCutByLength(fields(choice).finish_reason)),
  },
  messages: {
    formatOf: (body) => fields(fields(body.output_config).format ?? body.output_format),
    textsOf: messagesTexts,
    reachesCap: (part) => fields(part.delta ?? part).stop_reason === "max_tokens",
  },
  responses: {
    formatOf: (body) => fields(fields(body.text).format),
    textsOf: responsesTexts,
    reachesCap: (part) =>
      fields(fields(part.response ?? part).incomplete_details).reason === "max_output_tokens",
  },
};

/** A request's demand that its answer be JSON, perhaps of one schema. */
export interface Contract extends Declaration {
  schema: JsonObject | undefined;
}

export function contractOf(wire: string, body: JsonObject): Contract | undefined {
  const declaration = BY_WIRE[wire];
  if (!declaration) return undefined;
  const { type, schema } = declaration.formatOf(body);
  if (type !== "json_schema" && type !== "json_object") return undefined;
  return { ...declaration, schema: isObject(schema) ? schema : undefined };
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
  { schema, textsOf, reachesCap }: Contract,
  answer: { text: string; isStream: boolean; hasClientsCap: boolean },
  checker: SchemaChecker,
): Promise<boolean> {
  const parts = answer.isStream ? eventsOf(answer.text) : [fields(parseObject(answer.text))];
  // The next model would stop at the same cap, perhaps for money.
  if (answer.hasClientsCap && parts.some(reachesCap)) return true;
  const texts = textsOf(parts);
  if (!texts.every(isJson)) return false;
  return !schema || texts.length === 0 || !(await checker.findsFault(JSON.stringify(schema), texts));
}
