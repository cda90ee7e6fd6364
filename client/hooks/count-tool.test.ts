import { expect, test } from "vitest";
import { cursorEvent, event, testHooks } from "@/tests/support/hooks";

const file = {
  executors: { builder: { classes: ["mutate"] } },
  tools: { rename: { preferred_executor: "builder" } },
};
const call = (tool_name, id, tool_response = "") => ({
  tool_name,
  tool_use_id: id,
  tool_input: { path: `marmalade-${id}` },
  tool_response,
});
const advice = expect.stringMatching(/^Lanekeeper advice.*builder.*lanekeeper_delegate/);

test("built-in edits count towards a streak, each once, and the third brings advice", async () => {
  const { hook, tap } = await testHooks({ file });
  const after = (...args) => hook("claude-code", event("PostToolUse", call(...args)));
  for (const [tool, id] of [
    ["Edit", "1"],
    ["Edit", "1"],
    ["mcp__code__rename", "2"],
  ])
    expect(await after(tool, id)).toBeUndefined();
  expect(await after("Write", "3")).toEqual({
    hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: advice },
  });
  expect(await after("Edit", "4")).toBeUndefined();
  expect(tap.sent.join()).toMatch(/"given".*"ignored"/);
  expect(tap.sent.join()).not.toContain("marmalade");

  await after("Read", "5");
  for (const id of "67") await after("mcp__code__rename", id);
  expect(await after("mcp__code__rename", "8", "Lanekeeper advice, from the wrapper")).toBeUndefined();
  for (const id of "abc")
    expect(
      await hook(
        "codex --executor builder",
        event("PostToolUse", { ...call("apply_patch", id), session_id: "s2" }),
      ),
    ).toBeUndefined();
});

test("hooks that run side by side lose no count, and advise once", async () => {
  const { hook, state } = await testHooks({ file });
  const answers = await Promise.all(
    [..."112233445566"].map((id) => hook("cursor", cursorEvent("postToolUse", call("Write", id)))),
  );
  expect(answers.filter(Boolean)).toEqual([{ additional_context: advice }]);
  expect(state().streak.length).toBe(6);
});
