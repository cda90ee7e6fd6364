// What the model is told about a task, and how it says that one has ended.
import type { Nudge, Task } from "@/client/hub-types";
import type { HeldTask, Verdict } from "./conversation";

/** Well within what the hub takes, however it is escaped. */
const MAX_RESULT_LENGTH = 32_000;
const OUTCOMES = ["completed", "waiting", "failed"] as const;
/** Models like to set such a line in bold, or as code. */
const VERDICT_LINE = new RegExp(
  `^[ *\`>#]{0,8}TASK (${OUTCOMES.join("|")})[*\`]{0,3}(?::[*\`]{0,3}|\\.?$)`,
  "gm",
);

const HOW_TO_END = `Ending your turn ends the task. Close your last message with a line that starts "TASK completed:", "TASK waiting:" (for CI, a review or a person) or "TASK failed:". What you write after that is stored as the task's result.`;

export function taskLabel(id: string): string {
  return `Lanekeeper task ${id}`;
}

export function describeTask({ id, title, input, lastResult }: Task): string {
  const earlier =
    lastResult == null ? null : `Its previous run left this result: ${JSON.stringify(lastResult)}`;
  return [`${taskLabel(id)}: ${title}`, input, earlier, HOW_TO_END].filter(Boolean).join("\n\n");
}

export function describeNudge({ taskId, message }: Nudge): string {
  return `${taskLabel(taskId)}: ${message}\n\n${HOW_TO_END}`;
}

export function describeStop({ id, stopped }: HeldTask): string {
  return `${taskLabel(id)} is no longer this conversation's. ${stopped} Do no more work on it.`;
}

/** Only what follows the last verdict line is ever sent to the hub. */
export function readVerdict(message: string): Verdict | undefined {
  const line = [...message.matchAll(VERDICT_LINE)].at(-1);
  const outcome = OUTCOMES.find((each) => each === line?.[1]);
  if (!line || !outcome) return undefined;
  const result = message.slice(line.index + line[0].length).trim();
  return {
    outcome,
    result: result.length > MAX_RESULT_LENGTH ? `${result.slice(0, MAX_RESULT_LENGTH)}…` : result || null,
  };
}
