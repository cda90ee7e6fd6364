import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";

const VERSION = "2026-07-28";

/** The official client, in the `legacy` protocol or the `modern` one, until the test ends. */
export async function connectClient(transport, era) {
  const versionNegotiation = { mode: era === "modern" ? { pin: VERSION } : era };
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

export function httpClient(url, key, era) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return connectClient(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }), era);
}

/** The `_meta` of a request in the modern protocol. */
export function envelope({ tasks = false } = {}) {
  return {
    "io.modelcontextprotocol/protocolVersion": VERSION,
    "io.modelcontextprotocol/clientCapabilities": tasks
      ? { extensions: { "io.modelcontextprotocol/tasks": {} } }
      : {},
  };
}

/** One raw request, since the official client throws on a task. */
export async function mcpRequest(url, key, method, params, { tasks, headers } = {}) {
  const response = await fetch(`${url}/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": VERSION,
      "mcp-method": method,
      "mcp-name": params.name ?? params.taskId,
      ...headers,
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method,
      params: { ...params, _meta: envelope({ tasks }) },
    }),
  });
  return response.json();
}
