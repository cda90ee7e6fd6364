import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import { chatTool } from "@/server/gateway/wires/via-chat/settings";
import type { ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import { Untranslatable } from "@/server/gateway/wires/via-chat/untranslatable";

function convertTool(tool: JsonObject, toolNames: ToolNames): JsonObject {
  const { type, name, description, input_schema, input_examples, strict } = tool;
  if (type != null && type !== "custom") throw new Untranslatable("the built-in tool", type);
  const examples = items(input_examples).map((example) => `\nExample input: ${JSON.stringify(example)}`);
  const text = textOf(description) + examples.join("");
  return chatTool(toolNames.toChat({ name: textOf(name) }), text || undefined, input_schema, strict);
}

/** The request's tools, as they stand after the additions and removals in its history. */
export function convertTools({ tools, messages }: JsonObject, toolNames: ToolNames): JsonObject[] {
  const defined = new Map(items(tools).map((tool) => [fields(tool).name, fields(tool)]));
  const removed = new Set<unknown>();
  for (const message of items(messages))
    for (const { type, tool } of items(fields(message).content).map(fields)) {
      const { definition, name = fields(definition).name } = fields(tool);
      if (type === "tool_removal") removed.add(name);
      if (type !== "tool_addition") continue;
      removed.delete(name);
      if (definition) defined.set(name, fields(definition));
    }
  return [...defined.values()]
    .filter(({ name }) => !removed.has(name))
    .map((tool) => convertTool(tool, toolNames));
}

export function convertToolChoice({ type, name }: JsonObject, toolNames: ToolNames): unknown {
  if (type === "tool")
    return { type: "function", function: { name: toolNames.toChat({ name: textOf(name) }) } };
  return type === "any" ? "required" : type;
}
