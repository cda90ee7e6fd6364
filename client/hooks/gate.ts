import { describeHolds } from "@/client/describe-holds";
import { messageOf } from "@/client/hub-error";
import { checkIn, heed, type Word } from "./check-in";
import { type Conversation, changeConversation, readConversation } from "./conversation";
import { endTask, GIVEN_BACK } from "./end-task";
import type { Answer, HookEvent } from "./event";
import type { Link } from "./link";
import { reportFinished, reportStarted } from "./progress";
import { describeStop, taskLabel } from "./task-words";

type Gated = Extract<HookEvent, { kind: "prompt" | "before_tool" }>;

function answerHolds({ holds, trouble }: Word): Answer | undefined {
  const stops = holds.filter(({ mode }) => mode === "stop");
  if (stops.length === 0) return undefined;
  const lines = [
    `Lanekeeper has stopped this agent. ${describeHolds(stops)}`,
    "Nothing can be done until the hold is released.",
    trouble,
  ];
  return { deny: lines.filter(Boolean).join("\n"), isHeld: true };
}

/** A stopped task gets no more tool calls, but a person can always go on to something else. */
function answerTask(state: Conversation, event: Gated): Answer {
  const { task } = state;
  // Some harnesses pass a continuation through the hook as a prompt.
  const isPerson = event.kind === "prompt" && !(task && event.text?.includes(taskLabel(task.id)));
  if (isPerson) state.continuations = 0;
  if (state.lastEnd && (isPerson || event.kind === "before_tool")) state.lastEnd.id = undefined;
  if (!task) return {};
  task.isSteered ||= isPerson;
  if (!task.stopped) return {};
  if (!isPerson) return { deny: `${describeStop(task)} End your turn.` };
  endTask(state, GIVEN_BACK);
  return { advice: describeStop(task), notice: describeStop(task) };
}

/** Decides whether a prompt or a tool call may go ahead. */
export async function gate(link: Link, event: Gated): Promise<Answer> {
  // Outside the lock, so that parallel tool calls do not queue behind a slow hub.
  const word = await checkIn(link, readConversation(link), true);
  const held = answerHolds(word);
  return changeConversation(link, async (state) => {
    heed(state, word);
    const isNews = event.kind === "prompt" || word.trouble !== state.lastTrouble;
    state.lastTrouble = word.trouble;
    const answer = held ?? answerTask(state, event);
    if (!word.trouble) await (answer.deny ? reportFinished : reportStarted)(link, state);
    return isNews && !held ? { notice: word.trouble, ...answer } : answer;
  }).catch((error) => held ?? { notice: word.trouble ?? messageOf(error) });
}
