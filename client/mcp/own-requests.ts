import { z } from "zod";
import { messageOf } from "@/client/hub-error";
import { findKey, hubHeaders } from "@/client/hub-headers";
import { requestJson } from "@/client/request-json";
import { OWN_TOOL_SPECS, TASK_PREFIX } from "@/common/hints/own-tools";
import type { Lane } from "@/common/lanes";
import { serverUrl } from "@/common/server-url";
import { META_PREFIX, type Request } from "./messages";

const PROTOCOL_VERSION = "2026-07-28";
const TIMEOUT_MS = 30_000;
const INTERNAL_ERROR = -32603;

export const OWN_TOOL_LIST = Object.entries(OWN_TOOL_SPECS).map(([name, spec]) => ({
  name,
  ...spec,
  inputSchema: z.toJSONSchema(spec.inputSchema, { io: "input" }),
}));

export interface Identity {
  name?: string;
  /** What the wrapper's environment sets. */
  ceiling?: Lane;
}

/** A call of one of Lanekeeper's tools, or a question about a task that one made. */
export function isOwn({ method, params: { name = "", taskId = "" } }: Request): boolean {
  if (method === "tools/call") return Object.hasOwn(OWN_TOOL_SPECS, name);
  return method.startsWith("tasks/") && taskId.startsWith(TASK_PREFIX);
}

/** Has the hub's `/mcp` answer, always in the new protocol, which needs no handshake. Never rejects. */
export async function answerOwn({ method, params }: Request, { name, ceiling }: Identity): Promise<object> {
  const isModern = params._meta?.[`${META_PREFIX}protocolVersion`] !== undefined;
  const _meta = {
    [`${META_PREFIX}protocolVersion`]: PROTOCOL_VERSION,
    [`${META_PREFIX}clientCapabilities`]: params._meta?.[`${META_PREFIX}clientCapabilities`] ?? {},
  };
  try {
    const headers = {
      ...hubHeaders(findKey(process.env), name),
      ...(ceiling && { "x-lanekeeper-max-cost-lane": ceiling }),
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": PROTOCOL_VERSION,
      "mcp-method": method,
      "mcp-name": params.name ?? params.taskId ?? "",
    };
    const body = { jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } };
    const url = new URL(`${serverUrl(process.env)}/mcp`);
    const { result, error } = await requestJson<{ result?: object; error?: object }>(url, {
      headers,
      body,
      timeoutMs: TIMEOUT_MS,
    });
    if (!result) return { error };
    return { result: { ...result, _meta: undefined, ...(!isModern && { resultType: undefined }) } };
  } catch (error) {
    const message = messageOf(error);
    if (method !== "tools/call") return { error: { code: INTERNAL_ERROR, message } };
    const content = [{ type: "text", text: message }];
    return { result: { ...(isModern && { resultType: "complete" }), content, isError: true } };
  }
}
