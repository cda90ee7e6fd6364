import { fields, items, type JsonObject, textOf } from "@/server/gateway/json";
import { exactJson } from "@/server/gateway/wires/exact-items";
import {
  type ChatMessage,
  type ContentPart,
  Conversation,
} from "@/server/gateway/wires/via-chat/conversation";
import type { ToolNames } from "@/server/gateway/wires/via-chat/tool-names";
import { Untranslatable } from "@/server/gateway/wires/via-chat/untranslatable";

const BILLING_LINE = /^x-anthropic-billing-header:.*$/;

function blocksOf(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : items(content).map(fields);
}

function dataUrl({ media_type, data }: JsonObject): string {
  return `data:${textOf(media_type)};base64,${textOf(data)}`;
}

function documentParts({ title, context, citations }: JsonObject, source: JsonObject): ContentPart[] {
  if (fields(citations).enabled) throw new Untranslatable("citations");
  const heading = [title, context].map(textOf).filter(Boolean);
  if (source.type === "text") return [...heading, textOf(source.data)];
  if (source.type === "content") return [...heading, ...partsOf(source.content)];
  if (source.type !== "base64") throw new Untranslatable("a document given by", source.type);
  return [...heading, { type: "file", file: { filename: "document.pdf", file_data: dataUrl(source) } }];
}

function blockParts(block: JsonObject): ContentPart[] {
  const source = fields(block.source);
  switch (block.type) {
    case "text":
      return [textOf(block.text)];
    case "image":
      if (source.type !== "base64" && source.type !== "url")
        throw new Untranslatable("an image given by", source.type);
      return [{ type: "image_url", image_url: { url: source.url ?? dataUrl(source) } }];
    case "document":
      return documentParts(block, source);
    case "search_result":
      return [`${textOf(block.title)} (${textOf(block.source)})`, ...partsOf(block.content)];
    // Chat is sent every tool from the start, so there is nothing to load.
    case "tool_reference":
      return [`The tool ${textOf(block.tool_name)} is available.`];
    // These have been applied to the list of tools.
    case "tool_addition":
    case "tool_removal":
      return [];
    default:
      throw new Untranslatable("a block of type", block.type ?? "");
  }
}

function partsOf(content: unknown): ContentPart[] {
  return blocksOf(content).flatMap(blockParts);
}

/** Claude Code opens with a line for Anthropic's billing. It is no instruction, and its changes would defeat a prompt cache. */
function systemParts(content: unknown): ContentPart[] {
  return partsOf(content).filter((part) => typeof part !== "string" || !BILLING_LINE.test(part));
}

function addAssistantBlock(conversation: Conversation, block: JsonObject, toolNames: ToolNames): void {
  if (block.type === "text") conversation.assistantText(textOf(block.text));
  else if (block.type === "thinking") conversation.reasoning(textOf(block.thinking));
  else if (block.type === "tool_use") {
    const name = toolNames.toChat({ name: textOf(block.name) });
    conversation.toolCall(textOf(block.id), name, exactJson(block.input ?? {}));
  }
  // Only the provider that encrypted it can read redacted thinking.
  else if (block.type !== "redacted_thinking") throw new Untranslatable("a block of type", block.type ?? "");
}

function addUserBlock(conversation: Conversation, block: JsonObject): void {
  if (block.type === "tool_result") {
    const parts = partsOf(block.content);
    conversation.toolResult(
      textOf(block.tool_use_id),
      block.is_error ? ["The tool failed.", ...parts] : parts,
    );
  } else conversation.user(blockParts(block));
}

export function convertMessages(
  system: unknown,
  messages: readonly unknown[],
  toolNames: ToolNames,
): ChatMessage[] {
  const conversation = new Conversation();
  conversation.system(systemParts(system));
  for (const { role, content } of messages.map(fields)) {
    if (role === "system") conversation.system(systemParts(content));
    else if (role === "user") for (const block of blocksOf(content)) addUserBlock(conversation, block);
    else if (role !== "assistant") throw new Untranslatable("the role", role ?? "");
    else for (const block of blocksOf(content)) addAssistantBlock(conversation, block, toolNames);
  }
  // Messages continues such a turn. Most Chat providers would begin a new one.
  if (fields(messages.at(-1)).role === "assistant") throw new Untranslatable("a prefilled answer");
  return conversation.finish();
}
