import { expect, test } from "vitest";
import { NO_HINT } from "@/common/hints/hint";
import { countCall, NO_STREAK, noteFinding } from "./streak";
import { describeSuggestion } from "./suggestion";
import { addUse, NO_USE } from "./tool-use";

const tools = {
  edit: { ...NO_HINT, preferredExecutor: "builder" },
  "edit@notes": NO_HINT,
  rename: { ...NO_HINT, preferredExecutor: "builder" },
  move: { ...NO_HINT, preferredExecutor: "builder" },
  plan: { ...NO_HINT, preferredExecutor: "planner" },
  impact: { ...NO_HINT, executionClass: "analyze" as const },
};

/** Each call is `tool`, with arguments of its own, or `tool:argument`. The state goes through JSON, as a hook's does. */
function play(script, { executor = null, server = undefined } = {}) {
  let [streak, use] = [NO_STREAK, NO_USE];
  const advised = [];
  for (const [index, word] of script.split(" ").entries()) {
    const [tool, argument = index] = word.split(":");
    const step = countCall(
      streak,
      { tool, server, arguments: { argument } },
      { executor, tools },
      () => "h1",
    );
    streak = JSON.parse(JSON.stringify(noteFinding(step.streak, tool, `${tool} said so`)));
    use = addUse(use, step.use);
    if (step.suggestion) advised.push({ at: index + 1, ...step.suggestion });
  }
  return { advised, use, streak };
}

test.each([
  ["edit rename", []],
  ["edit rename edit edit edit edit edit", [3]],
  ["edit rename read edit edit", []],
  ["edit rename plan edit", []],
  ["edit edit edit read edit edit edit", [3, 7]],
  ["edit edit edit:a edit:a edit:a", [3]],
  ["read:a read:a read:a read:a read:b read:b read:b", [3, 7]],
  ["read:a read:b read:a read:b", []],
  ["constructor toString __proto__", []],
  ["lanekeeper_check_handoff:a lanekeeper_check_handoff:a lanekeeper_check_handoff:a", []],
])("%s is advised at %j", (script, expected) => {
  expect(play(script).advised.map(({ at }) => at)).toEqual(expected);
});

test("an executor's own tools, and a server whose own hint names nobody, bring no advice", () => {
  expect(play("edit edit edit", { executor: "builder" }).advised).toEqual([]);
  expect(play("edit edit edit", { server: "notes" }).advised).toEqual([]);
  expect(play("edit edit edit", { server: "code" }).advised).toHaveLength(1);
});

test("arguments in another order are the same call", () => {
  const first = countCall(NO_STREAK, { tool: "read", arguments: { a: 1, b: 2 } }, { executor: null, tools });
  const second = countCall(
    first.streak,
    { tool: "read", arguments: { b: 2, a: 1 } },
    { executor: null, tools },
  );
  expect(second.streak.repeats).toBe(2);
});

test("the briefing cites the earlier analysis and the last call, and fits on one line", () => {
  const { advised, streak } = play("plan:goal impact:file read:secret move rename edit:last");
  expect(advised[0].briefing).toMatchObject({
    handoffId: "h1",
    executor: "builder",
    lastCall: { tool: "edit", arguments: '{"argument":"last"}' },
    analysis: [
      { tool: "plan", arguments: '{"argument":"goal"}', finding: "plan said so" },
      { tool: "impact", arguments: '{"argument":"file"}', finding: "impact said so" },
    ],
  });
  expect(describeSuggestion(advised[0])).toMatch(
    /^Lanekeeper advice.*builder.*lanekeeper_delegate with \{.*\}$/,
  );
  expect(JSON.stringify(streak)).not.toContain("secret");
});

test.each([
  ["edit edit edit", ["given"]],
  ["edit edit edit read mcp__lanekeeper__lanekeeper_delegate edit", ["given", "followed"]],
  ["edit edit edit read edit edit lanekeeper_delegate", ["given", "ignored"]],
  ["read:a read:a read:a read:a read:a", ["given", "ignored"]],
  ["lanekeeper_delegate", []],
])("%s is reported as %j", (script, outcomes) => {
  expect(play(script).use.advice.map(({ outcome, count }) => [outcome, count])).toEqual(
    outcomes.map((outcome) => [outcome, 1]),
  );
});

test("a report holds names and counts, and no name that the hub would refuse", () => {
  expect(play(`edit:secret read edit ${"x".repeat(200)}`, { server: "code" }).use).toEqual({
    tools: [
      { id: "edit@code", calls: 2 },
      { id: "read@code", calls: 1 },
    ],
    advice: [],
  });
});
