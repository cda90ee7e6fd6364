import type { z } from "zod";
import { countCall, NO_STREAK, noteFinding } from "@/client/hints/streak";
import { ADVICE_PREFIX, describeSuggestion } from "@/client/hints/suggestion";
import { addUse, isEmpty, NO_USE } from "@/client/hints/tool-use";
import type { hintsReply } from "@/common/hints/api";
import { NO_HINT } from "@/common/hints/hint";
import { findHint, type HintSheet, NO_HINTS } from "@/common/hints/tools";
import { type Conversation, changeConversation } from "./conversation";
import type { AfterTool, Answer } from "./event";
import type { Link } from "./link";
import { readJson, writeJson } from "./store";

const SHEET_FRESH_MS = 15_000;
const REMEMBERED_CALLS = 50;
/** The harnesses' own tools that change files. */
const EDITS = /^(edit|multiedit|notebookedit|write|strreplace|delete|patch|apply_patch)$/i;

type Sheet = z.output<typeof hintsReply>;

async function readSheet({ hub, files }: Link): Promise<Sheet> {
  const kept = readJson<{ askedAtMs: number; sheet: Sheet }>(files.hints);
  if (kept && Math.abs(Date.now() - kept.askedAtMs) < SHEET_FRESH_MS) return kept.sheet;
  const sheet = await hub.request<Sheet>("hints").catch(() => kept?.sheet ?? { ...NO_HINTS, takers: {} });
  writeJson(files.hints, { askedAtMs: Date.now(), sheet });
  return sheet;
}

/** A built-in edit with no hint of its own goes to the executor that takes the class `mutate`. */
function sheetFor({ options }: Link, sheet: Sheet, { tool, server }: AfterTool): HintSheet {
  const preferredExecutor = sheet.takers.mutate ?? null;
  const isEdit = !server && EDITS.test(tool) && !findHint(sheet, tool);
  return {
    ...sheet,
    executor: sheet.executor ?? options.executor ?? null,
    tools: isEdit ? { [tool]: { ...NO_HINT, executionClass: "mutate", preferredExecutor } } : sheet.tools,
  };
}

/** Sends tool names and counts. They are dropped if that fails, since sending them again could count them twice. */
export async function reportToolUse({ hub }: Link, state: Conversation): Promise<void> {
  const { unreported = NO_USE } = state;
  state.unreported = undefined;
  if (!isEmpty(unreported)) await hub.request("tool-use", unreported).catch(() => {});
}

export async function countTool(link: Link, event: AfterTool): Promise<Answer> {
  const sheet = sheetFor(link, await readSheet(link), event);
  const output = typeof event.output === "string" ? event.output : JSON.stringify(event.output ?? "");
  return changeConversation(link, async (state) => {
    const { countedCalls = [], streak: before = NO_STREAK, unreported = NO_USE } = state;
    if (event.id && countedCalls.includes(event.id)) return {};
    if (event.id) state.countedCalls = [...countedCalls, event.id].slice(-REMEMBERED_CALLS);

    const { streak, use, suggestion } = countCall(before, event, sheet);
    state.streak = noteFinding(streak, event.tool, output);
    // `lanekeeper mcp` reports the calls of a server that it wraps, and may have given this advice itself.
    if (event.server && output.includes(ADVICE_PREFIX)) {
      state.streak.pending = null;
      return {};
    }
    state.unreported = addUse(unreported, event.server ? { ...use, tools: [] } : use);
    if (use.advice.length > 0) await reportToolUse(link, state);
    return { advice: suggestion && describeSuggestion(suggestion) };
  });
}
