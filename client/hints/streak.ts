import { createHash, randomUUID } from "node:crypto";
import type { CitedCall } from "@/common/hints/briefing";
import { NO_HINT } from "@/common/hints/hint";
import { findHint, type HintSheet, OWN_TOOLS, type ToolUse, toolId } from "@/common/hints/tools";
import { STREAK_LENGTH, type Suggestion, suggest } from "./suggestion";

const MAX_CITED_LENGTH = 1000;
const MAX_ANALYSES = 3;

export interface ToolCall {
  /** Without the prefix that a harness gives a server's tools. */
  tool: string;
  server?: string;
  arguments?: unknown;
}

/** Plain JSON, kept beside the agent for one conversation. */
export interface Streak {
  /** The other executor whose tools the latest calls used, and how many in a row did. */
  executor: string | null;
  length: number;
  /** A hash of the latest call, and how many in a row had it. */
  fingerprint: string;
  repeats: number;
  /** Advice that has been neither followed nor ignored yet. */
  pending: { executor: string | null; fingerprint: string } | null;
  analysis: (CitedCall & { executor: string | null })[];
}

export const NO_STREAK: Streak = {
  executor: null,
  length: 0,
  fingerprint: "",
  repeats: 0,
  pending: null,
  analysis: [],
};

export interface Step {
  streak: Streak;
  /** What this call adds to the next report. */
  use: ToolUse;
  suggestion?: Suggestion;
}

function cutShort(text: string): string {
  return text.length > MAX_CITED_LENGTH ? `${text.slice(0, MAX_CITED_LENGTH)}…` : text;
}

function inKeyOrder(_: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Delegating follows the pending advice and ends the streak. Lanekeeper's other tools leave it as it is. */
function afterOwnTool(streak: Streak, tool: string): Step {
  const { pending, analysis } = streak;
  if (!tool.endsWith(OWN_TOOLS.delegate)) return { streak, use: { tools: [], advice: [] } };
  const advice = pending ? [{ executor: pending.executor, outcome: "followed" as const, count: 1 }] : [];
  return { streak: { ...NO_STREAK, analysis }, use: { tools: [], advice } };
}

/** Counts one call, and advises on the third of a streak. `hints.executor` is the agent's own. */
export function countCall(
  before: Streak,
  call: ToolCall,
  hints: HintSheet,
  newId: () => string = randomUUID,
): Step {
  if (Object.values(OWN_TOOLS).some((name) => call.tool.endsWith(name)))
    return afterOwnTool(before, call.tool);
  const id = toolId(call.tool, call.server);
  const { preferredExecutor, executionClass } = findHint(hints, id) ?? NO_HINT;
  const executor = preferredExecutor === hints.executor ? null : preferredExecutor;
  const json = JSON.stringify(call.arguments ?? {}, inKeyOrder);
  const fingerprint = createHash("sha256").update(`${id}\n`).update(json).digest("base64");
  const length = executor ? (executor === before.executor ? before.length : 0) + 1 : 0;
  const repeats = (fingerprint === before.fingerprint ? before.repeats : 0) + 1;
  const lastCall = { tool: call.tool, arguments: cutShort(json) };
  const streak: Streak = { ...before, executor, length, fingerprint, repeats };
  const use: ToolUse = { tools: [{ id, calls: 1 }], advice: [] };

  const { pending } = before;
  if (pending && (pending.executor ? pending.executor === executor : pending.fingerprint === fingerprint)) {
    use.advice.push({ executor: pending.executor, outcome: "ignored", count: 1 });
    streak.pending = null;
  }
  // A tool with no class may still be a planner's, which shows once the work is for someone else.
  if (executionClass === "analyze" || (!executionClass && preferredExecutor)) {
    const others = before.analysis.filter(({ tool }) => tool !== call.tool);
    const entry = { ...lastCall, executor: executionClass ? null : preferredExecutor };
    streak.analysis = [...others, entry].filter(
      (kept, index, all) =>
        all.slice(index + 1).filter((later) => later.executor === kept.executor).length < MAX_ANALYSES,
    );
  }
  if ((executor ? length : repeats) !== STREAK_LENGTH) return { streak, use };

  use.advice.push({ executor, outcome: "given", count: 1 });
  const analysis = streak.analysis
    .filter((entry) => entry.tool !== call.tool && (!entry.executor || entry.executor !== executor))
    .slice(-MAX_ANALYSES)
    .map(({ executor: _, ...cited }) => cited);
  const grounds = { handoffId: newId(), executor, lastCall, analysis };
  const suggestion = suggest(executor ? "another_executor" : "identical_calls", grounds);
  return { streak: { ...streak, pending: { executor, fingerprint } }, use, suggestion };
}

/** Keeps the start of what an analysis answered, for a later briefing. Any other tool's answer is dropped. */
export function noteFinding(streak: Streak, tool: string, text: string): Streak {
  const analysis = streak.analysis.map((entry) =>
    entry.tool === tool ? { ...entry, finding: cutShort(text) } : entry,
  );
  return { ...streak, analysis };
}
