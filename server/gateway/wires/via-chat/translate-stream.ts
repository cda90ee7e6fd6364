import type { EventSourceMessage } from "eventsource-parser";
import type { JsonObject } from "@/server/gateway/json";
import { ChatStreamReader } from "@/server/gateway/wires/chat/stream";
import { argumentsOf, ChatAnswer, textPartsOf } from "./answer";
import type { ToolNames } from "./tool-names";
import type { AnswerWriter, Part, TextPart } from "./translation";

/**
 * Chat may interleave its tool calls and text, while the other wires finish one part before they begin the next. So
 * everything up to the first tool call, and that call, goes out as it arrives, and the rest once the answer is complete.
 */
export class TranslatedStream extends ChatStreamReader {
  private readonly answer: ChatAnswer;
  private isStarted = false;
  private current: Part | undefined;
  /** Waits for real text, since Anthropic rejects a blank block when it comes back in the history. */
  private blank: TextPart | undefined;
  private readonly lateTexts: TextPart[] = [];

  constructor(
    toolNames: ToolNames,
    private readonly writer: AnswerWriter,
  ) {
    super(1, true);
    this.answer = new ChatAnswer(toolNames);
  }

  override read(event: EventSourceMessage): string {
    const events = super.read(event);
    if (this.isComplete && !this.error && !this.answer.checkCalls()) this.error = { failure: "bad_reply" };
    return events;
  }

  override finish(): string {
    const { current, writer, answer } = this;
    let events = this.start();
    if (current?.kind === "call" && argumentsOf(current) !== current.text)
      events += writer.add(current, "{}");
    events += this.switchTo(undefined);
    for (const call of answer.calls)
      if (call !== current && !call.isCutShort)
        events += writer.open(call) + writer.add(call, argumentsOf(call)) + writer.close(call);
    for (const part of this.lateTexts) events += this.sendText(part);
    return events + this.switchTo(undefined) + writer.end(answer.ending);
  }

  protected override forward(chunk: JsonObject): string {
    let events = this.start();
    for (const part of textPartsOf(this.answer.follow(chunk))) {
      if (this.current?.kind === "call") this.lateTexts.push(part);
      else events += this.sendText(part);
    }
    const [call] = this.answer.calls;
    if (!call?.tool.name) return events;
    if (call !== this.current) events += this.switchTo(call);
    const json = this.answer.takeNewArguments();
    return json ? events + this.writer.add(call, json) : events;
  }

  private start(): string {
    if (this.isStarted) return "";
    this.isStarted = true;
    return this.writer.start();
  }

  private sendText(part: TextPart): string {
    if (this.current?.kind === part.kind) {
      this.current.text += part.text;
      return this.writer.add(this.current, part.text);
    }
    const isBlank = !part.text.trim();
    if (this.blank?.kind === part.kind) part.text = this.blank.text + part.text;
    this.blank = isBlank ? part : undefined;
    return isBlank ? "" : this.switchTo(part) + this.writer.add(part, part.text);
  }

  private switchTo(next: Part | undefined): string {
    const closing = this.current ? this.writer.close(this.current) : "";
    this.current = next;
    return next ? closing + this.writer.open(next) : closing;
  }
}
