// Hooks load this before every tool call, so it imports no code.
import type { Hint } from "./hint";

/** The tools that Lanekeeper itself offers over MCP. */
export const OWN_TOOLS = {
  delegate: "lanekeeper_delegate",
  checkHandoff: "lanekeeper_check_handoff",
  explainRoute: "lanekeeper_explain_route",
  listHolds: "lanekeeper_list_holds",
} as const;

/** `write_file` on any server, or `write_file@files` on that one. */
export const TOOL_ID = /^[^\p{Cc}\p{Cs}\s@]{1,128}(@[^\p{Cc}\p{Cs}]{1,128})?$/u;

export function toolId(tool: string, server?: string | null): string {
  return server ? `${tool}@${server}` : tool;
}

export function toolNameOf(id: string): string {
  return id.split("@", 1)[0] ?? id;
}

/** The reply of `GET /hub/v1/hints`. */
export interface HintSheet {
  /** The executor that the key is bound to. */
  executor: string | null;
  /** By tool id. `preferredExecutor` already takes in the executors that claim whole classes. */
  tools: Record<string, Hint>;
}

export const NO_HINTS: HintSheet = { executor: null, tools: {} };

/** A hint that is narrowed to the server wins whole over one for any server. */
export function findHint({ tools }: Pick<HintSheet, "tools">, id: string): Hint | undefined {
  const found = [id, toolNameOf(id)].find((key) => Object.hasOwn(tools, key));
  return found === undefined ? undefined : tools[found];
}

export const ADVICE_OUTCOMES = ["given", "followed", "ignored"] as const;
export type AdviceOutcome = (typeof ADVICE_OUTCOMES)[number];

export const MAX_REPORTED = 1000;

/** The body of `POST /hub/v1/tool-use`: names and counts, and nothing else. */
export interface ToolUse {
  tools: { id: string; calls: number }[];
  /** `executor` is null for advice about a repeated call that names none. */
  advice: { executor: string | null; outcome: AdviceOutcome; count: number }[];
}
