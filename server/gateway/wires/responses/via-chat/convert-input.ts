import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import {
  type ChatMessage,
  type ContentPart,
  Conversation,
} from "@/server/gateway/wires/via-chat/conversation";
import type { ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import { Untranslatable } from "@/server/gateway/wires/via-chat/untranslatable";
import { clientTool, TOOL_SEARCH } from "./convert-tools";

function convertPart({
  type,
  text,
  refusal,
  image_url,
  detail,
  filename,
  file_data,
}: JsonObject): ContentPart {
  switch (type) {
    case "input_text":
    case "output_text":
    case "summary_text":
    case "reasoning_text":
    case "text":
    case "refusal":
      return textOf(text ?? refusal);
    case "input_image":
      if (!image_url) throw new Untranslatable("an image that is stored at a provider");
      return {
        type: "image_url",
        image_url: { url: image_url, detail: detail === "original" ? "high" : (detail ?? undefined) },
      };
    case "input_file":
      if (!file_data) throw new Untranslatable("a file given by id or address");
      return { type: "file", file: { filename, file_data } };
    default:
      throw new Untranslatable("content of type", type ?? "");
  }
}

function partsOf(content: unknown): ContentPart[] {
  return typeof content === "string" ? [content] : items(content).map((part) => convertPart(fields(part)));
}

function assistantTextOf(content: unknown): string {
  const parts = partsOf(content);
  if (parts.some((part) => typeof part !== "string"))
    throw new Untranslatable("an attachment in an assistant's turn");
  return parts.join("\n\n");
}

function addMessage(conversation: Conversation, { role, content }: JsonObject): void {
  if (role === "assistant") conversation.assistantText(assistantTextOf(content));
  else if (role === "user") conversation.user(partsOf(content));
  else if (role === "system" || role === "developer") conversation.system(partsOf(content));
  else throw new Untranslatable("the role", role ?? "");
}

function addItem(conversation: Conversation, item: JsonObject, toolNames: ToolNames): void {
  const callId = textOf(item.call_id);
  const type = item.type ?? (item.role ? "message" : "item_reference");
  if (type === "message") addMessage(conversation, item);
  // Only the provider that encrypted it can read `encrypted_content`.
  else if (type === "reasoning")
    conversation.reasoning(assistantTextOf(item.content) || assistantTextOf(item.summary));
  else if (type === "function_call")
    conversation.toolCall(callId, toolNames.toChat(clientTool(item)), textOf(item.arguments) || "{}");
  else if (type === "custom_tool_call")
    conversation.toolCall(callId, toolNames.toChat(clientTool(item)), JSON.stringify({ input: item.input }));
  else if (type === "function_call_output" || type === "custom_tool_call_output")
    conversation.toolResult(callId, partsOf(item.output));
  else if (type === "tool_search_call" && callId)
    conversation.toolCall(callId, toolNames.toChat(TOOL_SEARCH), JSON.stringify(item.arguments ?? {}));
  else if (type === "tool_search_output" && callId) {
    const found = items(item.tools).map((tool) => textOf(fields(tool).name));
    conversation.toolResult(callId, [`Added to your tools: ${found.join(", ") || "nothing"}.`]);
  } else if (type !== "additional_tools") throw new Untranslatable("an item of type", type);
}

export function convertInput({ instructions, input }: JsonObject, toolNames: ToolNames): ChatMessage[] {
  const conversation = new Conversation();
  conversation.system(partsOf(instructions));
  if (typeof input === "string") conversation.user([input]);
  for (const item of items(input)) addItem(conversation, fields(item), toolNames);
  return conversation.finish();
}
