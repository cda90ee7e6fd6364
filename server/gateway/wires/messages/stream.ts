import { fields, type JsonObject, textOf } from "@/server/gateway/json";
import { embeddedError } from "@/server/gateway/wires/provider-error";
import { typedEvent } from "@/server/gateway/wires/sse";
import { TypedStreamReader } from "@/server/gateway/wires/typed-stream";
import type { Usage } from "@/server/ledger/records";
import { readMessagesUsage } from "./usage";

export class MessagesStreamReader extends TypedStreamReader {
  openingUsage: Usage | undefined;
  protected readonly essential = /message_start|content_block_st|input_json_delta|signature_delta/;
  private readonly counts: JsonObject = {};
  private sawStop = false;

  finish(): string {
    return this.sawStop ? "" : typedEvent({ type: "message_stop" });
  }

  protected follow(type: string, event: JsonObject, data: string): void {
    if (type === "content_block_delta") {
      const { text, thinking, partial_json } = fields(event.delta);
      this.count(text ?? thinking ?? partial_json);
    } else if (type === "error" || event.error) this.error = embeddedError(event.error, data);
    else if (type === "message_start") {
      const usage = this.tally(fields(event.message).usage);
      // A provider that learns the counts only at the end opens with zeros.
      if (usage && usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens > 0)
        this.openingUsage = usage;
    } else if (type === "content_block_start") this.openBlock(fields(event.content_block));
    else if (type === "content_block_stop") this.openToolCalls = Math.max(0, this.openToolCalls - 1);
    else if (type === "message_delta") {
      if (event.usage) this.usage = this.tally(event.usage);
      if (fields(event.delta).stop_reason) this.isComplete = true;
    } else if (type === "message_stop") {
      this.sawStop = this.isOver = true;
      if (!this.isComplete) this.error = { failure: this.hasContent ? "bad_reply" : "empty_reply" };
    }
  }

  private openBlock({ type, text, thinking }: JsonObject): void {
    if (type === "text" || type === "thinking") this.count(text ?? thinking);
    else this.hasContent = true;
    if (textOf(type).endsWith("tool_use")) this.openToolCalls++;
  }

  /** Counts are cumulative, so a later one replaces an earlier one. A null or a zero only means that it is not repeated. */
  private tally(usage: unknown): Usage | undefined {
    for (const [name, count] of Object.entries(fields(usage)))
      this.counts[name] = count || (this.counts[name] ?? count);
    return readMessagesUsage(this.counts);
  }
}
