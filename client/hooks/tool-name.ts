/** Claude Code, Codex and Pi call an MCP server's tool `mcp__SERVER__TOOL`. */
export function splitToolName(name: string): { tool: string; server?: string } {
  const [, server, tool = name] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return { tool, server };
}
