import type { JsonObject } from "@/server/gateway/json";
import { toChatCallId } from "./identifiers";

/** Text, or an image or a file as Chat writes it. */
export type ContentPart = string | JsonObject;

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string | JsonObject[] | null;
  reasoning_content?: string;
  tool_calls?: JsonObject[];
  tool_call_id?: string;
}

const isText = (part: ContentPart) => typeof part === "string";

function joined(earlier: unknown, text: string): string {
  return earlier && text ? `${earlier}\n\n${text}` : String(earlier || text);
}

/**
 * Builds Chat's messages in the order that the strictest providers demand: one system message, at the start; no two
 * user or assistant messages in a row; and every tool result straight after the calls that it answers.
 */
export class Conversation {
  private readonly messages: ChatMessage[] = [];
  private instructions = "";
  /** The user's turn so far. It is held back, since a tool result may yet have to go ahead of it. */
  private userParts: ContentPart[] = [];

  system(parts: ContentPart[]): void {
    const isAtStart = this.messages.length === 0 && this.userParts.length === 0;
    if (isAtStart && parts.every(isText)) this.instructions = joined(this.instructions, parts.join("\n\n"));
    else this.user(parts);
  }

  user(parts: ContentPart[]): void {
    for (const part of parts) this.userParts.push(part);
  }

  /** A tool message holds only text, so images and files follow in the user's turn. */
  toolResult(callId: string, parts: ContentPart[]): void {
    const id = toChatCallId(callId);
    const attachments = parts.filter((part) => !isText(part));
    const texts = parts.filter(isText);
    if (attachments.length > 0) {
      texts.push("(The attachments follow in the next user message.)");
      this.user([`Attachments from the tool call ${id}:`, ...attachments]);
    }
    this.messages.push({ role: "tool", tool_call_id: id, content: texts.join("\n\n") });
  }

  assistantText(text: string): void {
    const message = this.assistant();
    message.content = joined(message.content, text);
  }

  reasoning(text: string): void {
    if (!text) return;
    const message = this.assistant();
    message.reasoning_content = joined(message.reasoning_content, text);
  }

  toolCall(callId: string, name: string, json: string): void {
    const message = this.assistant();
    message.content ||= null;
    message.tool_calls ??= [];
    message.tool_calls.push({
      id: toChatCallId(callId),
      type: "function",
      function: { name, arguments: json },
    });
  }

  finish(): ChatMessage[] {
    this.endUserTurn();
    return this.instructions
      ? [{ role: "system", content: this.instructions }, ...this.messages]
      : this.messages;
  }

  private assistant(): ChatMessage {
    this.endUserTurn();
    const last = this.messages.at(-1);
    if (last?.role === "assistant") return last;
    const message: ChatMessage = { role: "assistant", content: "" };
    this.messages.push(message);
    return message;
  }

  private endUserTurn(): void {
    const parts = this.userParts;
    if (parts.length === 0) return;
    const content = parts.every(isText)
      ? parts.join("\n\n")
      : parts.map((part) => (isText(part) ? { type: "text", text: part } : part));
    this.messages.push({ role: "user", content });
    this.userParts = [];
  }
}
