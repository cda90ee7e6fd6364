import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import type { Extras } from "@/server/gateway/wires/extras";
import { oncePerRequest } from "@/server/gateway/wires/once-per-request";
import { toolsWithoutDefaultSearch } from "./default-search";

const CLIENT_TOOL = /^(function|custom|local_shell|apply_patch|computer|computer_use_preview)$/;

/** Begins the id of the reasoning that a translation wrote, which no provider has heard of. */
export const OWN_REASONING = "rs_lk";

interface Survey extends Extras {
  hasOwnReasoning: boolean;
}

export function isOwnReasoning({ type, id }: JsonObject): boolean {
  return type === "reasoning" && textOf(id).startsWith(OWN_REASONING);
}

function isClientTool({ type, execution, environment }: JsonObject): boolean {
  if (type === "shell") return fields(environment).type === "local";
  return type === "tool_search" ? execution === "client" : CLIENT_TOOL.test(textOf(type));
}

/** What in a Responses request bears on where it may go. */
export const surveyResponses = oncePerRequest(({ body: { outline } }): Survey => {
  const survey: Survey = { providerTools: [], hasFile: false, hasOwnReasoning: false };
  const noteTools = (tools: unknown) => {
    for (const tool of items(tools).map(fields)) {
      if (tool.type === "namespace") noteTools(tool.tools);
      else if (!isClientTool(tool)) survey.providerTools.push(tool);
    }
  };
  noteTools(toolsWithoutDefaultSearch(outline) ?? outline.tools);
  for (const item of items(outline.input).map(fields)) {
    if (item.type !== "mcp_list_tools") noteTools(item.tools);
    if (isOwnReasoning(item)) survey.hasOwnReasoning = true;
    for (const part of items(item.content ?? item.output))
      if (fields(part).type === "input_file") survey.hasFile = true;
  }
  return survey;
});
