import { z } from "zod";
import { pairsAt } from "./read-entries";
import type { Path, Source } from "./source";

const TOOLS: Path = ["tool_registry", "tools"];
const toolListSchema = z.array(z.unknown(), "A manifest must list its tools.");

/** An MCP server's description of itself. It holds much besides hints, and only those are read. */
export function isManifest(data: unknown): data is { tool_registry: unknown } {
  return typeof data === "object" && data !== null && "tool_registry" in data;
}

/** Each tool's name, and its hint as the fields of a registry file. */
export function manifestTools(source: Source, toolRegistry: unknown) {
  const { tools } = Object.fromEntries(pairsAt(source, ["tool_registry"], toolRegistry, "tool_registry"));
  return (source.read(TOOLS, toolListSchema, tools) ?? []).map((entry, index) => {
    const path = [...TOOLS, index];
    const tool = Object.fromEntries(pairsAt(source, path, entry, "A tool"));
    const pairs = pairsAt(source, [...path, "execution_policy"], tool.execution_policy, "execution_policy");
    // A manifest's own totals spell "none" as "any".
    if ("preferred_executor" in tool)
      pairs.push(["preferred_executor", tool.preferred_executor === "any" ? null : tool.preferred_executor]);
    return { path, name: tool.name, pairs };
  });
}
