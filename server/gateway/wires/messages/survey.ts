import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import type { Extras } from "@/server/gateway/wires/extras";
import { oncePerRequest } from "@/server/gateway/wires/once-per-request";

const CLIENT_TOOL = /^(custom$|(bash|text_editor|computer|memory|browser)_)/;

interface Survey extends Extras {
  hasUnsignedThinking: boolean;
}

export function isUnsignedThinking({ type, signature }: JsonObject): boolean {
  return type === "thinking" && !signature;
}

/** What in a Messages request bears on where it may go. */
export const surveyMessages = oncePerRequest(({ body: { outline } }): Survey => {
  const survey: Survey = { providerTools: [], hasFile: false, hasUnsignedThinking: false };
  const noteTool = (tool: JsonObject) => {
    if (tool.type != null && !CLIENT_TOOL.test(textOf(tool.type))) survey.providerTools.push(tool);
  };
  const noteBlocks = (content: unknown) => {
    for (const item of items(content)) {
      const block = fields(item);
      const source = fields(block.source);
      if (block.type === "tool_result") noteBlocks(block.content);
      else if (block.type === "tool_addition") noteTool(fields(fields(block.tool).definition));
      else if (isUnsignedThinking(block)) survey.hasUnsignedThinking = true;
      else if (source.type === "content") noteBlocks(source.content);
      else if (block.type === "document" && source.type !== "text") survey.hasFile = true;
    }
  };
  for (const tool of items(outline.tools)) noteTool(fields(tool));
  if (items(outline.mcp_servers).length > 0) noteTool({ type: "mcp_servers" });
  for (const message of items(outline.messages)) noteBlocks(fields(message).content);
  return survey;
});
