import type { JsonObject } from "@/server/gateway/json";
import type { Usage } from "@/server/ledger/records";
import type { ChatMessage } from "./conversation";
import type { ClientTool, ToolNames } from "./tool-names";

/** A client's request in Chat's terms, before it is fitted to one model. */
export interface ChatRequest {
  messages: ChatMessage[];
  /** Chat's other fields, but for the model, the output cap and streaming. Those left undefined are not sent. */
  settings: JsonObject;
  /** The client's name for the output cap. It is read at each attempt, since a budget may have set one. */
  capField: string;
  toolNames: ToolNames;
  /** The client's fields that have no counterpart and leave the request's meaning as it is. */
  omitted: string[];
}

export interface TextPart {
  kind: "reasoning" | "text" | "refusal";
  text: string;
}

export interface CallPart {
  kind: "call";
  /** The arguments, as JSON. */
  text: string;
  id: string;
  tool: ClientTool;
  /** The output cap fell inside the arguments. */
  isCutShort?: boolean;
}

/** A piece of a model's answer. */
export type Part = TextPart | CallPart;

export interface Ending {
  reason: "done" | "tool_calls" | "length" | "refused";
  stopSequence: string | undefined;
  usage: Usage;
  reasoningTokens: number;
}

/** Writes one answer on the client's wire: `whole`, or as events. Only one part is open at a time. */
export interface AnswerWriter {
  whole(parts: readonly Part[], ending: Ending): string;
  start(): string;
  open(part: Part): string;
  add(part: Part, text: string): string;
  /** By now the part holds all of its text. */
  close(part: Part): string;
  end(ending: Ending): string;
}
