import type { JsonObject } from "@/server/gateway/json";
import { typedEvent } from "@/server/gateway/wires/sse";
import { argumentsOf } from "@/server/gateway/wires/via-chat/answer";
import { randomId } from "@/server/gateway/wires/via-chat/identifiers";
import type {
  AnswerWriter,
  CallPart,
  Ending,
  Part,
  TextPart,
} from "@/server/gateway/wires/via-chat/translation";
import type { ClientRequest } from "@/server/gateway/wires/wire";
import { contentPart, freeText, newItemId, outputItem } from "./output-item";

const IN_MESSAGE = { part: "content_part", at: "content_index" };
const TEXT_EVENTS = {
  text: { ...IN_MESSAGE, text: "output_text" },
  refusal: { ...IN_MESSAGE, text: "refusal" },
  reasoning: { part: "reasoning_summary_part", at: "summary_index", text: "reasoning_summary_text" },
};

function usageOf({ usage, reasoningTokens }: Ending): JsonObject {
  const input_tokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  return {
    input_tokens,
    input_tokens_details: {
      cached_tokens: usage.cacheReadTokens,
      cache_write_tokens: usage.cacheWriteTokens,
    },
    output_tokens: usage.outputTokens,
    output_tokens_details: { reasoning_tokens: reasoningTokens },
    total_tokens: input_tokens + usage.outputTokens,
  };
}

export class ResponsesWriter implements AnswerWriter {
  private readonly response: JsonObject;
  private readonly output: JsonObject[] = [];
  private hasRefusal = false;
  private itemId = "";
  private sequence = 0;

  constructor({ model }: ClientRequest) {
    const created_at = Math.floor(Date.now() / 1000);
    this.response = {
      id: randomId("resp_"),
      object: "response",
      created_at,
      model,
      store: false,
      error: null,
    };
  }

  whole(parts: readonly Part[], ending: Ending): string {
    for (const part of parts) this.addItem(part, newItemId(part));
    return JSON.stringify(this.finished(ending));
  }

  start(): string {
    const response = { ...this.response, status: "in_progress", output: [] };
    return this.event("created", { response }) + this.event("in_progress", { response });
  }

  open(part: Part): string {
    this.itemId = newItemId(part);
    const item = outputItem(part, this.itemId, false);
    const added = this.event("output_item.added", { output_index: this.output.length, item });
    return part.kind === "call"
      ? added
      : added + this.textEvent(part, "part", "added", { part: contentPart(part, "") });
  }

  add(part: Part, delta: string): string {
    if (part.kind !== "call")
      return this.delta(TEXT_EVENTS[part.kind].text, delta, TEXT_EVENTS[part.kind].at);
    // Free text can be taken out of its JSON only once that is whole.
    return part.tool.kind ? "" : this.delta("function_call_arguments", delta);
  }

  close(part: Part): string {
    // A client runs every call that is reported as done.
    if (part.kind === "call" && part.isCutShort) return this.abandon(part);
    const closing = part.kind === "call" ? this.closeCall(part) : this.closeText(part);
    const output_index = this.output.length;
    return closing + this.event("output_item.done", { output_index, item: this.addItem(part, this.itemId) });
  }

  end(ending: Ending): string {
    const response = this.finished(ending);
    return this.event(response.status, { response });
  }

  private addItem(part: Part, id: string): JsonObject {
    const item = outputItem(part, id, true);
    this.output.push(item);
    if (part.kind === "refusal") this.hasRefusal = true;
    return item;
  }

  private abandon(call: CallPart): string {
    this.output.push({ ...outputItem(call, this.itemId, false), status: "incomplete" });
    return "";
  }

  private closeText(part: TextPart): string {
    return (
      this.textEvent(part, "text", "done", { [part.kind === "refusal" ? "refusal" : "text"]: part.text }) +
      this.textEvent(part, "part", "done", { part: contentPart(part, part.text) })
    );
  }

  private closeCall(call: CallPart): string {
    const { kind, name } = call.tool;
    if (kind === "search") return "";
    if (!kind) return this.itemEvent("function_call_arguments.done", { name, arguments: argumentsOf(call) });
    const input = freeText(call);
    return (
      this.delta("custom_tool_call_input", input) + this.itemEvent("custom_tool_call_input.done", { input })
    );
  }

  private finished(ending: Ending) {
    const wasFiltered = ending.reason === "refused" && !this.hasRefusal;
    const reason = ending.reason === "length" ? "max_output_tokens" : wasFiltered && "content_filter";
    return {
      ...this.response,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      output: this.output,
      usage: usageOf(ending),
    };
  }

  /** Written as text: nearly every event is one. */
  private delta(subject: string, delta: string, at?: string): string {
    const type = `response.${subject}.delta`;
    const place = `"item_id":"${this.itemId}","output_index":${this.output.length}${at ? `,"${at}":0` : ""}`;
    return `event: ${type}\ndata: {"type":"${type}","sequence_number":${this.sequence++},${place},"delta":${JSON.stringify(delta)}}\n\n`;
  }

  private textEvent({ kind }: TextPart, subject: "part" | "text", step: string, fields: JsonObject): string {
    const events = TEXT_EVENTS[kind];
    return this.itemEvent(`${events[subject]}.${step}`, { [events.at]: 0, ...fields });
  }

  private itemEvent(name: string, fields: JsonObject): string {
    return this.event(name, { item_id: this.itemId, output_index: this.output.length, ...fields });
  }

  private event(name: string, fields: JsonObject): string {
    return typedEvent({ type: `response.${name}`, sequence_number: this.sequence++, ...fields });
  }
}
