import type { EventSourceMessage } from "eventsource-parser";
import { fields, items, type JsonObject, parseObject } from "@/server/gateway/json";
import { sseEvent } from "@/server/gateway/wires/sse";
import type { ProviderError, StreamReader } from "@/server/gateway/wires/wire";
import type { Usage } from "@/server/ledger/records";
import { errorInChat } from "./reply";
import { readChatUsage } from "./usage";

function lengthOf(text: unknown): number {
  return typeof text === "string" ? text.length : 0;
}

/** Follows a Chat stream and passes it on. A translation overrides `forward` and `finish`. */
export class ChatStreamReader implements StreamReader {
  hasContent = false;
  isOver = false;
  error: ProviderError | undefined;
  usage: Usage | undefined;
  outputChars = 0;
  skippedEvents = 0;
  private sawDone = false;
  private sawToolCall = false;
  /** Their indexes: some providers repeat a finish. */
  private readonly finishedChoices = new Set<unknown>();

  constructor(
    private readonly choices: number,
    private readonly clientWantsUsage: boolean,
  ) {}

  get isComplete(): boolean {
    const finished = this.finishedChoices.size;
    return finished >= this.choices || (this.sawDone && (this.hasContent || finished > 0));
  }

  read({ data, event }: EventSourceMessage): string {
    if (data.startsWith("[DONE]")) {
      this.sawDone = this.isOver = true;
      return "";
    }
    if (!data || event === "ping") return "";
    const chunk = parseObject(data);
    if (!chunk) return this.skip(data);
    if (chunk.usage) this.usage = readChatUsage(chunk.usage) ?? this.usage;
    this.error = errorInChat(event === "error" && !chunk.error ? { error: chunk } : chunk, data);
    if (this.error) return "";
    const choices = items(chunk.choices);
    for (const choice of choices) this.follow(fields(choice));
    const isUsageOnly = choices.length === 0 && Boolean(chunk.usage);
    if (isUsageOnly && this.isComplete) this.isOver = true;
    return isUsageOnly && !this.clientWantsUsage ? "" : this.forward(chunk, data);
  }

  finish(): string {
    return "data: [DONE]\n\n";
  }

  protected forward(_chunk: JsonObject, data: string): string {
    return sseEvent(data);
  }

  private follow({ index, delta, finish_reason }: JsonObject): void {
    const { content, reasoning, reasoning_content, refusal, tool_calls, function_call, audio, images } =
      fields(delta);
    let chars = lengthOf(content) + lengthOf(reasoning ?? reasoning_content) + lengthOf(refusal);
    for (const call of items(tool_calls)) {
      this.sawToolCall = true;
      chars += lengthOf(fields(fields(call).function).arguments);
    }
    if (function_call) this.sawToolCall = true;
    this.outputChars += chars;
    if (chars > 0 || this.sawToolCall || audio || items(images).length > 0 || items(content).length > 0)
      this.hasContent = true;
    if (finish_reason) this.finishedChoices.add(index);
  }

  /** A few words lost from a text leave it usable. A piece lost from a tool's arguments would run the wrong command. */
  private skip(data: string): string {
    this.skippedEvents++;
    if ((this.sawToolCall && !this.isComplete) || data.includes('"tool_calls"'))
      this.error = { failure: "bad_reply" };
    return "";
  }
}
