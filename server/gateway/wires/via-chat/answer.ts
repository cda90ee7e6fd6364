import { fields, isObject, items, type JsonObject, parseObject, textOf } from "@/server/gateway/json";
import { isCutByLength } from "@/server/gateway/wires/chat/reply";
import { readChatUsage } from "@/server/gateway/wires/chat/usage";
import { tokenCount } from "@/server/gateway/wires/usage";
import { randomId, toClientCallId } from "./identifiers";
import type { ToolNames } from "./tool-names";
import type { CallPart, Ending, TextPart } from "./translation";

const NO_USAGE = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** The reasoning, text and refusal in a Chat message or delta. Mistral gives the first two as a list. */
export function textPartsOf({ reasoning, reasoning_content, content, refusal }: JsonObject): TextPart[] {
  const parts: TextPart[] = [];
  const add = (kind: TextPart["kind"], text: unknown) => {
    if (textOf(text)) parts.push({ kind, text: textOf(text) });
  };
  add("reasoning", reasoning_content || reasoning);
  add("text", content);
  for (const { text, thinking } of items(content).map(fields)) {
    for (const thought of items(thinking)) add("reasoning", fields(thought).text);
    add("text", text);
  }
  add("refusal", refusal);
  return parts;
}

/** What must be gathered from a Chat answer before it can be closed on another wire: its tool calls and its ending. */
export class ChatAnswer {
  readonly calls: CallPart[] = [];
  private readonly latest = new Map<unknown, { call: CallPart; givenId: unknown }>();
  private readonly ids = new Set<string>();
  private newArguments = "";
  private finishReason: unknown;
  private stopSequence: unknown;
  private isRefusal = false;
  private usage: unknown;

  constructor(private readonly toolNames: ToolNames) {}

  /** Takes a reply or a chunk, and returns its message or delta. */
  follow({ choices, usage }: JsonObject): JsonObject {
    const { message, delta, finish_reason, stop_reason } = fields(items(choices)[0]);
    const content = fields(delta ?? message);
    this.usage = usage ?? this.usage;
    this.finishReason = finish_reason || this.finishReason;
    this.stopSequence ??= stop_reason;
    if (content.refusal) this.isRefusal = true;
    items(content.tool_calls).forEach((piece, position) => {
      this.addToCall(fields(piece), delta ? (fields(piece).index ?? position) : position);
    });
    return content;
  }

  /** What the first call's arguments have gained since this was last asked. */
  takeNewArguments(): string {
    const json = this.newArguments;
    this.newArguments = "";
    return json;
  }

  /** False if a tool call is unusable, and not because the model was stopped in the middle of it. */
  checkCalls(): boolean {
    const wasStopped = isCutByLength(this.finishReason) || this.finishReason === "content_filter";
    for (const call of this.calls) {
      const json = call.text.trim() || (wasStopped && call === this.calls.at(-1) ? "" : "{}");
      const isValid = call.tool.name !== "" && parseObject(json) !== undefined;
      if (!isValid && !wasStopped) return false;
      call.isCutShort = !isValid;
    }
    return true;
  }

  get ending(): Ending {
    return {
      reason: this.reason,
      stopSequence: textOf(this.stopSequence) || undefined,
      usage: readChatUsage(this.usage) ?? NO_USAGE,
      reasoningTokens: tokenCount(fields(fields(this.usage).completion_tokens_details).reasoning_tokens),
    };
  }

  private get reason(): Ending["reason"] {
    if (isCutByLength(this.finishReason)) return "length";
    if (this.finishReason === "content_filter" || this.isRefusal) return "refused";
    // Many providers finish a tool call with `stop`.
    return this.calls.length > 0 ? "tool_calls" : "done";
  }

  private addToCall({ id, function: given }: JsonObject, index: unknown): void {
    const { name, arguments: json } = fields(given);
    let entry = this.latest.get(index);
    // Some providers number every call 0, and tell them apart only by id.
    if (!entry || (id && name && entry.givenId && id !== entry.givenId)) {
      entry = {
        call: { kind: "call", text: "", id: this.uniqueId(textOf(id)), tool: { name: "" } },
        givenId: id,
      };
      this.latest.set(index, entry);
      this.calls.push(entry.call);
    }
    if (name && !entry.call.tool.name) entry.call.tool = this.toolNames.toClient(textOf(name));
    const piece = isObject(json) ? JSON.stringify(json) : textOf(json);
    entry.call.text += piece;
    if (entry.call === this.calls[0]) this.newArguments += piece;
  }

  private uniqueId(given: string): string {
    const id = given && !this.ids.has(given) ? given : randomId("call_");
    this.ids.add(id);
    return toClientCallId(id);
  }
}

/** A call's arguments. A tool without parameters may be called with none at all. */
export function argumentsOf({ text, isCutShort }: CallPart): string {
  return isCutShort || text.trim() ? text : "{}";
}
