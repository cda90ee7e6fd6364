import { fields } from "@/server/gateway/json";
import { typedEvent } from "@/server/gateway/wires/sse";
import { argumentsOf } from "@/server/gateway/wires/via-chat/answer";
import { randomId } from "@/server/gateway/wires/via-chat/identifiers";
import type { AnswerWriter, Ending, Part } from "@/server/gateway/wires/via-chat/translation";
import type { ClientRequest } from "@/server/gateway/wires/wire";

const STOP_REASONS = { done: "end_turn", tool_calls: "tool_use", length: "max_tokens", refused: "refusal" };
const TEXT_DELTA = '"type":"text_delta","text"';
const DELTAS = {
  text: TEXT_DELTA,
  refusal: TEXT_DELTA,
  reasoning: '"type":"thinking_delta","thinking"',
  call: '"type":"input_json_delta","partial_json"',
};

function stopOf({ reason, stopSequence }: Ending) {
  return reason === "done" && stopSequence
    ? { stop_reason: "stop_sequence", stop_sequence: stopSequence }
    : { stop_reason: STOP_REASONS[reason], stop_sequence: null };
}

function usageOf({ usage }: Ending) {
  return {
    input_tokens: usage.inputTokens,
    cache_read_input_tokens: usage.cacheReadTokens,
    cache_creation_input_tokens: usage.cacheWriteTokens,
    output_tokens: usage.outputTokens,
  };
}

/** Written as text, so that a call's arguments stay exactly as the model gave them. Thinking has no signature to give. */
function blockJson(part: Part, text: string): string {
  if (part.kind === "call")
    return `{"type":"tool_use","id":${JSON.stringify(part.id)},"name":${JSON.stringify(part.tool.name)},"input":${text || "{}"}}`;
  return JSON.stringify(
    part.kind === "reasoning" ? { type: "thinking", thinking: text, signature: "" } : { type: "text", text },
  );
}

export class MessagesWriter implements AnswerWriter {
  private readonly message;
  private readonly hidesThinking: boolean;
  private index = -1;

  constructor({ model, body }: ClientRequest) {
    this.message = { id: randomId("msg_"), type: "message", role: "assistant", model };
    this.hidesThinking = fields(body.value.thinking).type === "disabled";
  }

  whole(parts: readonly Part[], ending: Ending): string {
    const blocks = parts
      .filter((part) => !this.hides(part))
      .map((part) => blockJson(part, part.kind === "call" ? argumentsOf(part) : part.text));
    const rest = JSON.stringify({ ...this.message, ...stopOf(ending), usage: usageOf(ending) });
    return `${rest.slice(0, -1)},"content":[${blocks}]}`;
  }

  start(): string {
    const empty = {
      content: [],
      stop_reason: null,
      stop_sequence: null,
      usage: { input_tokens: 0, output_tokens: 0 },
    };
    return typedEvent({ type: "message_start", message: { ...this.message, ...empty } });
  }

  open(part: Part): string {
    if (this.hides(part)) return "";
    this.index++;
    return this.blockEvent("content_block_start", `,"content_block":${blockJson(part, "")}`);
  }

  add(part: Part, text: string): string {
    if (this.hides(part)) return "";
    return this.blockEvent("content_block_delta", `,"delta":{${DELTAS[part.kind]}:${JSON.stringify(text)}}`);
  }

  close(part: Part): string {
    return this.hides(part) ? "" : this.blockEvent("content_block_stop", "");
  }

  end(ending: Ending): string {
    return (
      typedEvent({ type: "message_delta", delta: stopOf(ending), usage: usageOf(ending) }) +
      typedEvent({ type: "message_stop" })
    );
  }

  private hides(part: Part): boolean {
    return this.hidesThinking && part.kind === "reasoning";
  }

  private blockEvent(type: string, rest: string): string {
    return `event: ${type}\ndata: {"type":"${type}","index":${this.index}${rest}}\n\n`;
  }
}
