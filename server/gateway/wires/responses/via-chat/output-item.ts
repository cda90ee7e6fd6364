import { type JsonObject, parseObject } from "@/server/gateway/json";
import { OWN_REASONING } from "@/server/gateway/wires/responses/survey";
import { argumentsOf } from "@/server/gateway/wires/via-chat/answer";
import { randomId } from "@/server/gateway/wires/via-chat/identifiers";
import type { CallPart, Part, TextPart } from "@/server/gateway/wires/via-chat/translation";

const CALL_PREFIXES = { function: "fc_", custom: "ctc_", search: "tsc_" };

export function newItemId(part: Part): string {
  if (part.kind === "call") return randomId(CALL_PREFIXES[part.tool.kind ?? "function"]);
  return randomId(part.kind === "reasoning" ? OWN_REASONING : "msg_");
}

export function contentPart({ kind }: TextPart, text: string): JsonObject {
  if (kind === "reasoning") return { type: "summary_text", text };
  return kind === "refusal"
    ? { type: "refusal", refusal: text }
    : { type: "output_text", text, annotations: [] };
}

/** A model that ignores the one-string schema has still said something, which the tool can reject in its own words. */
export function freeText({ text }: CallPart): string {
  const input = parseObject(text)?.input;
  return typeof input === "string" ? input : text;
}

function callFields(call: CallPart, isDone: boolean): JsonObject {
  const { name, namespace, kind } = call.tool;
  if (kind === "custom")
    return { type: "custom_tool_call", name, namespace, input: isDone ? freeText(call) : "" };
  if (kind === "search")
    return { type: "tool_search_call", execution: "client", arguments: parseObject(call.text) ?? {} };
  return { type: "function_call", name, namespace, arguments: isDone ? argumentsOf(call) : "" };
}

/** The item for a part: complete, or as it is announced, still empty. */
export function outputItem(part: Part, id: string, isDone: boolean): JsonObject {
  const status = isDone ? "completed" : "in_progress";
  if (part.kind === "call") return { id, call_id: part.id, ...callFields(part, isDone), status };
  const content = isDone ? [contentPart(part, part.text)] : [];
  // A summary is the one form of reasoning that every client shows and sends back.
  if (part.kind === "reasoning") return { id, type: "reasoning", summary: content };
  return { id, type: "message", role: "assistant", status, content };
}
