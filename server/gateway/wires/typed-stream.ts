import type { EventSourceMessage } from "eventsource-parser";
import { type JsonObject, parseObject, textOf } from "@/server/gateway/json";
import type { Usage } from "@/server/ledger/records";
import { sseEvent } from "./sse";
import type { ProviderError, StreamReader } from "./wire";

/** Follows a stream whose events each have a `type`, and passes them on as they were written. */
export abstract class TypedStreamReader implements StreamReader {
  hasContent = false;
  isComplete = false;
  isOver = false;
  error: ProviderError | undefined;
  usage: Usage | undefined;
  outputChars = 0;
  skippedEvents = 0;
  protected openToolCalls = 0;
  /** Marks the events that a client cannot do without. */
  protected abstract readonly essential: RegExp;

  read({ data, event: name }: EventSourceMessage): string {
    if (data.startsWith("[DONE]")) this.isOver = true;
    if (!data || this.isOver) return "";
    const event = parseObject(data);
    if (!event) {
      this.skippedEvents++;
      // A few words lost from a text leave it usable. A piece lost from a tool's arguments would run the wrong command.
      if (this.openToolCalls > 0 || this.essential.test(`${name} ${data}`))
        this.error = { failure: "bad_reply" };
      return "";
    }
    const type = textOf(event.type) || name;
    this.follow(type ?? "", event, data);
    return this.error ? "" : sseEvent(data, name ?? type);
  }

  abstract finish(): string;

  protected abstract follow(type: string, event: JsonObject, data: string): void;

  protected count(output: unknown): void {
    const { length } = textOf(output);
    this.outputChars += length;
    if (length > 0) this.hasContent = true;
  }
}
