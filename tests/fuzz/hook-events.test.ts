import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { countCall, NO_STREAK } from "@/client/hints/streak";
import { codex } from "@/client/hooks/adapters/codex";
import { cursor } from "@/client/hooks/adapters/cursor";
import { plugin } from "@/client/hooks/adapters/plugin";
import { NO_HINTS } from "@/common/hints/tools";
import { mutated, runs, unlessRefused } from "./fuzz";

const TOOL = { tool_name: "mcp__files__read", tool_use_id: "t", tool_input: { path: "a" } };
const named = (names, fields) => names.map((hook_event_name) => ({ hook_event_name, ...TOOL, ...fields }));
const SHARED = ["UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd"];

const HARNESSES = [
  [
    "Claude Code or Codex",
    codex,
    named(SHARED, { session_id: "s", prompt: "Go", last_assistant_message: "Done" }),
  ],
  [
    "Cursor",
    cursor,
    named([...SHARED, "afterAgentResponse"], {
      conversation_id: "s",
      prompt: "Go",
      text: "Done",
      loop_count: 1,
    }),
  ],
  [
    "a plugin",
    plugin,
    [
      { kind: "after_tool", conversation: "s", id: "t", tool: "read", server: "files", arguments: {} },
      { kind: "turn_end", conversation: "s", id: "t", text: "Done", continuations: 1 },
    ],
  ],
];

const text = z.string().optional();
const eventSchema = z.object({
  conversation: z.string(),
  id: text,
  text,
  server: text,
  continuations: z.number().optional(),
});

test.each(HARNESSES)("any event from %s is ignored, refused, or safe to act on", (_, adapter, samples) => {
  const property = fc.property(fc.oneof(...samples.map(mutated)), (payload) => {
    const event = unlessRefused(() => adapter.read(payload));
    if (!event) return;
    expect(eventSchema.safeParse(event).error).toBeUndefined();
    if (event.kind === "after_tool") expect(countCall(NO_STREAK, event, NO_HINTS).use.tools).toHaveLength(1);
    if (event.kind === "before_tool")
      expect(JSON.stringify(adapter.write({ deny: "Held" }, event, payload))).toContain("Held");
  });
  fc.assert(property, runs(500));
});
