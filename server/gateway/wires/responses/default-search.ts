import { fields, items, type JsonObject } from "@/server/gateway/json";

export const DEFAULT_SEARCH = "tools: web_search";

function isDefaultSearch(tool: unknown): boolean {
  return fields(tool).type === "web_search" && fields(tool).external_web_access === false;
}

/**
 * Codex offers a cached web search in every request, unasked. If that ruled out Chat providers, the free lane and
 * every budget, Codex's calls would all cross to a paid model or be refused. So there it gets the other tools, which
 * this returns. Undefined means that there is no such search, or that the request insists on a tool.
 */
export function toolsWithoutDefaultSearch({ tools, tool_choice }: JsonObject): unknown[] | undefined {
  if ((tool_choice ?? "auto") !== "auto" || !items(tools).some(isDefaultSearch)) return undefined;
  return items(tools).filter((tool) => !isDefaultSearch(tool));
}
