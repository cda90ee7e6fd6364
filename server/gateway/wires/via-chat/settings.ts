import type { JsonObject } from "@/server/gateway/json";
import { recordedName } from "@/server/gateway/wires/pass-fields";
import { Untranslatable } from "./untranslatable";

/** Throws for the first of these fields that the request uses. */
export function refuseFields(body: JsonObject, names: readonly string[]): void {
  const used = names.find((name) => (Array.isArray(body[name]) ? body[name].length > 0 : body[name]));
  if (used) throw new Untranslatable("the field", used);
}

export function fieldsOtherThan(body: JsonObject, translated: ReadonlySet<string>): string[] {
  return Object.keys(body)
    .filter((name) => !translated.has(name) && body[name] !== null)
    .map(recordedName);
}

export function chatTool(
  name: string,
  description: unknown,
  parameters: unknown,
  strict?: unknown,
): JsonObject {
  parameters ??= { type: "object", properties: {} };
  return {
    type: "function",
    function: {
      name,
      description: description ?? undefined,
      parameters,
      strict: strict === true || undefined,
    },
  };
}

/** Providers reject an empty list of tools, and settings for tools where there are none. */
export function toolSettings(tools: JsonObject[], choice: unknown, isParallel: boolean): JsonObject {
  return tools.length > 0
    ? { tools, tool_choice: choice, parallel_tool_calls: isParallel ? undefined : false }
    : {};
}
