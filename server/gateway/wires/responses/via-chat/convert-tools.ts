import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import { chatTool } from "@/server/gateway/wires/via-chat/settings";
import type { ClientTool, ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import { Untranslatable } from "@/server/gateway/wires/via-chat/untranslatable";

export const TOOL_SEARCH: ClientTool = { name: "tool_search", kind: "search" };

/** The tool that a definition, a call or a choice names. */
export function clientTool({ type, name, namespace }: JsonObject): ClientTool {
  return {
    name: textOf(name),
    namespace: textOf(namespace) || undefined,
    kind: textOf(type).startsWith("custom") ? "custom" : undefined,
  };
}

/** A tool that takes free text becomes a function of one string, whose description holds the text's grammar. */
function freeTextSchema({ syntax, definition }: JsonObject): JsonObject {
  const grammar = definition ? ` It must follow this ${textOf(syntax)} grammar:\n${textOf(definition)}` : "";
  const input = { type: "string", description: `The tool's whole input, as raw text.${grammar}` };
  return { type: "object", properties: { input }, required: ["input"], additionalProperties: false };
}

function convertTool(tool: JsonObject, toolNames: ToolNames, group: JsonObject): [string, JsonObject][] {
  const { type, parameters, strict } = tool;
  // A namespace's description is said once, with its first tool.
  if (type === "namespace")
    return items(tool.tools).flatMap((inner, index) =>
      convertTool(fields(inner), toolNames, index === 0 ? tool : { name: tool.name }),
    );
  const isSearch = type === "tool_search" && tool.execution === "client";
  if (type !== "function" && type !== "custom" && !isSearch)
    throw new Untranslatable("the built-in tool", type ?? "");
  const name = toolNames.toChat(isSearch ? TOOL_SEARCH : clientTool({ ...tool, namespace: group.name }));
  const description = [group.description, tool.description].map(textOf).filter(Boolean).join("\n\n");
  const schema = type === "custom" ? freeTextSchema(fields(tool.format)) : parameters;
  return [[name, chatTool(name, description || undefined, schema, strict)]];
}

/** The request's tools, and those that its history has added since, by their names in Chat. */
export function convertTools(
  tools: readonly unknown[],
  input: unknown,
  toolNames: ToolNames,
): Map<string, JsonObject> {
  const added = items(input)
    .map(fields)
    .filter(({ type }) => type === "additional_tools" || type === "tool_search_output")
    .flatMap((item) => items(item.tools));
  return new Map([...tools, ...added].flatMap((tool) => convertTool(fields(tool), toolNames, {})));
}

/** Few Chat providers can narrow the choice to some of the tools, so the others are taken out of `tools`. */
export function convertToolChoice(
  choice: unknown,
  tools: Map<string, JsonObject>,
  toolNames: ToolNames,
): unknown {
  if (typeof choice !== "object" || choice === null) return choice ?? undefined;
  const nameOf = (tool: unknown) => toolNames.toChat(clientTool(fields(tool)));
  const { type, mode, tools: allowed } = fields(choice);
  if (type === "function" || type === "custom")
    return { type: "function", function: { name: nameOf(choice) } };
  if (type !== "allowed_tools") throw new Untranslatable("the tool choice", type ?? "");
  const names = new Set(items(allowed).map(nameOf));
  for (const name of tools.keys()) if (!names.has(name)) tools.delete(name);
  return mode;
}
